// A fixed suite of changes that other vendors' processing makes. Training uses none of this code.
import sharp, { type Sharp } from 'sharp';
import { Random } from '#engine/training/random.ts';
import type { Picture } from '#shared/picture.ts';

type Change = (picture: Picture) => Promise<Uint8Array> | Uint8Array;

const through =
  (filter: (image: Sharp) => Sharp): Change =>
  ({ width, height, pixels }) =>
    filter(sharp(pixels, { raw: { width, height, channels: 1 } }))
      .toColourspace('b-w')
      .raw()
      .toBuffer();

const toned =
  (curve: (level: number) => number): Change =>
  ({ pixels }) =>
    new Uint8Array(Uint8ClampedArray.from(pixels, (value) => 255 * curve(value / 255)));

const random = new Random('dose');

export const PROCESSING: Record<string, Change> = {
  unchanged: ({ pixels }) => pixels,
  localContrast: through((image) => image.clahe({ width: 96, height: 96, maxSlope: 3 })),
  edgeEnhancement: through((image) => image.sharpen({ sigma: 4, m1: 3, m2: 3, y2: 40, y3: 40 })),
  sigmoid: toned((level) => 1 / (1 + Math.exp(-10 * (level - 0.5)))),
  logarithm: toned((level) => Math.log1p(12 * level) / Math.log(13)),
  lowDose: toned((level) => level + 0.08 * Math.sqrt(level) * random.normal()),
};
