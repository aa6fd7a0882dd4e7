import type { BackendReport } from '#shared/contract/engine.ts';
import { Predictor, type PredictorOptions } from '../predictor.ts';

/** Starts the engine as any other command would, and tells what it came up on. */
export async function examineEngine(options: PredictorOptions): Promise<BackendReport & { model: string }> {
  const predictor = new Predictor(options);
  try {
    return { ...(await predictor.report()), model: await predictor.modelId() };
  } finally {
    await predictor.close();
  }
}
