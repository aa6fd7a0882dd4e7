import { decodeModel } from '../model/model-file.ts';
import type { Model } from '../model/model.ts';
import type { Latent } from '../model/pep-part.ts';
import type { Budget, ReportProgress } from '../training/budget.ts';
import type { Example } from '../training/example.ts';
import { METHODS } from './catalogue.ts';

export interface TrainingRequest {
  method: string;
  seed: number;
  budget: Budget;
  latent?: Latent;
  /** The file of a model whose other parts and history are kept. */
  addTo?: Uint8Array;
}

export async function trainModel(
  examples: Example[],
  { method, addTo, ...run }: TrainingRequest,
  report: ReportProgress,
): Promise<Model> {
  const { task } = examples[0];
  const base = addTo && decodeModel(addTo);
  const { parts, steps, metrics } = await METHODS[task][method].train(examples, {
    ...run,
    report,
    base: base?.parts,
  });
  const images = examples.map(({ id }) => id);
  const stage = { method, finishedAt: new Date().toISOString(), seed: run.seed, steps, images, metrics };
  return { task, history: [...(base?.history ?? []), stage], parts: { ...base?.parts, ...parts } };
}
