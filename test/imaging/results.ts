import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import type { Prediction } from '#shared/contract/prediction.ts';
import type { Picture } from '#shared/picture.ts';

/** Read by a decoder that the product does not use. */
export function greyPngAt(path: string): Picture {
  const { width, height, data, depth, colorType } = PNG.sync.read(readFileSync(path));
  if (depth !== 8 || colorType !== 0) throw new Error(`${path} is not 8-bit grey.`);
  return { width, height, pixels: new Uint8Array(width * height).map((_, i) => data[4 * i]) };
}

export const maskAt = (stem: string) => greyPngAt(`${stem}.mask.png`);

export const resultAt = (stem: string): Prediction & { source: string } =>
  JSON.parse(readFileSync(`${stem}.json`, 'utf8'));
