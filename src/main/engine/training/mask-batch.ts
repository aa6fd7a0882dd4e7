import type { Picture } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';
import { renderSquare, squared, squareInput } from '../grid/square.ts';
import type { Layout } from '../model/mask-part.ts';
import type { NumericArray } from '../model/weights.ts';
import { addNoise, bendTones } from './augment/processing.ts';
import { randomFlip, randomWarp } from './augment/warp.ts';
import type { MaskExample } from './example.ts';
import type { Random } from './random.ts';

export const MASK_BATCH_SIZE = 8;
/** A set this small, or smaller, gets the strongest augmentation. */
const FEW_IMAGES = 200;

interface Read {
  /** The reader's index in `readers`. */
  reader: number;
  mask: Picture;
  isEmpty: boolean;
}

export interface MaskBatch {
  images: NumericArray;
  /** [B, reads, side, side], in random order; an image with too few repeats them. */
  labels: NumericArray;
  /** [B, readers]: who drew each image's first label, one-hot. */
  styles: NumericArray;
  /** [B, 1]: the share of each image's readers who marked anything. */
  presence: NumericArray;
}

/** Augmented batches of images with free-form masks. */
export class MaskBatches {
  readonly readers: string[];
  readonly #images: { picture: Picture; reads: Read[] }[];
  readonly #layout: Layout;
  readonly #variety: number;
  readonly #random: Random;

  constructor(examples: MaskExample[], layout: Layout, random: Random) {
    this.readers = [...new Set(examples.flatMap(({ masks }) => masks.map(({ reader }) => reader)))];
    this.#images = examples.map(({ picture, masks }) => ({
      picture: squared(picture, layout),
      reads: masks.map(({ reader, mask }) => ({
        reader: this.readers.indexOf(reader),
        mask: squared(mask, layout),
        isEmpty: !mask.pixels.includes(255),
      })),
    }));
    this.#layout = layout;
    this.#variety = clamp(Math.sqrt(FEW_IMAGES / examples.length), 0.25, 1);
    this.#random = random;
  }

  /** `markedOnly` leaves out empty masks, unless an image has no other. */
  next({ reads = 1, markedOnly = false } = {}): MaskBatch {
    const [random, variety, { zoom, side, stride }] = [this.#random, this.#variety, this.#layout];
    const zeros = (...shape: number[]): NumericArray => ({
      shape: [MASK_BATCH_SIZE, ...shape],
      values: new Float32Array(shape.reduce((a, b) => a * b, MASK_BATCH_SIZE)),
    });
    const [labels, styles, presence] = [zeros(reads, side, side), zeros(this.readers.length), zeros(1)];

    const planes = Array.from({ length: MASK_BATCH_SIZE }, (_, index) => {
      const image = random.pick(this.#images);
      const warp = random.chance(0.4 + 0.5 * variety) ? randomWarp(variety, random) : randomFlip(random);
      const marked = image.reads.filter(({ isEmpty }) => !isEmpty);
      const chosen = random.shuffled(markedOnly && marked.length > 0 ? marked : image.reads).slice(0, reads);
      const masks = chosen.map(({ mask }) => renderSquare(mask, zoom, side, warp).values);
      for (let read = 0; read < reads; read++) {
        labels.values.set(masks[read % masks.length], (index * reads + read) * side * side);
      }
      styles.values[index * this.readers.length + chosen[0].reader] = 1;
      presence.values[index] = marked.length / image.reads.length;

      const plane = renderSquare(image.picture, zoom, side * stride, warp);
      if (random.chance(0.8 * variety ** 2)) bendTones(plane, random);
      if (random.chance(0.3 * variety)) addNoise(plane, random.uniform(0, 0.08), random);
      return plane;
    });
    return { images: squareInput(planes), labels, styles, presence };
  }
}
