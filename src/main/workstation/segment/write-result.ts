import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Decoder } from '#imaging/decoder.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Prediction } from '#shared/contract/prediction.ts';

export interface SegmentResult {
  source: string;
  facts: ImageFacts;
  model: string;
  prediction: Prediction;
}

function toHundredths(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? Math.round(100 * value) / 100 : value;
}

/** Writes `<stem>.mask.png` for an MLO, then `<stem>.json`, so that a result which has its JSON is whole. */
export async function writeResult(stem: string, result: SegmentResult, decoder: Decoder): Promise<void> {
  const { source, facts, model, prediction } = result;
  const { evidence: _, ...shown } = prediction;
  const size = { width: facts.width, height: facts.height };
  await mkdir(dirname(stem), { recursive: true });
  if (prediction.status === 'not-mlo') {
    await rm(`${stem}.mask.png`, { force: true });
  } else {
    const outline = prediction.status === 'segmented' ? prediction : { ...prediction, y: [], x: [] };
    await writeFile(`${stem}.mask.png`, await decoder.maskPng(outline, size));
  }
  await writeFile(
    `${stem}.json`,
    JSON.stringify({ source, ...size, marks: facts.marks, model, ...shown }, toHundredths),
  );
}
