// The metrics of Li et al.'s tables 1 and 2. The paper leaves their protocol open; docs/experiments.md gives this one.
import type { Picture } from '#shared/picture.ts';
import { clamp, mean, sum } from '#shared/statistics.ts';
import { ABSENT } from '../grid/square.ts';

const BINS = 10;
/** Bounds what one confidently wrong pixel adds to the NLL. */
const LEAST_PROBABILITY = 1e-7;

export interface SampleScore {
  iou: number;
  ged: number;
  /** For each reader, the IoU of the nearest sample. */
  bestIou: number;
  nll: number;
  brier: number;
  /** In each bin of probability, the sum of probability less outcome, over the image's pixels. */
  gaps: number[];
}

/** The indices of a mask's pixels, which are usually few. */
function marked(isMarked: (index: number) => boolean, size: number): { at: number[]; has: Uint8Array } {
  const [at, has] = [[] as number[], new Uint8Array(size)];
  for (let i = 0; i < size; i++) if (isMarked(i)) has[i] = Math.sign(at.push(i));
  return { at, has };
}
type Marked = ReturnType<typeof marked>;

/** Two empty masks agree. */
function iouOf(a: Marked, b: Marked): number {
  let both = 0;
  for (const index of a.at) both += b.has[index];
  const either = a.at.length + b.at.length - both;
  return either > 0 ? both / either : 1;
}

/** The samples' mean probability against every reader's label, pixel by pixel. */
function scoreProbabilities(
  logits: Float32Array[],
  readers: Marked[],
): Pick<SampleScore, 'nll' | 'brier' | 'gaps'> {
  const size = logits[0].length;
  const [chances, shares] = [new Float64Array(size), new Float64Array(size)];
  for (const sample of logits) {
    for (let i = 0; i < size; i++) if (sample[i] > ABSENT) chances[i] += 1 / (1 + Math.exp(-sample[i]));
  }
  for (const { at } of readers) for (const index of at) shares[index] += 1 / readers.length;

  const score = { nll: 0, brier: 0, gaps: Array<number>(BINS).fill(0) };
  shares.forEach((share, i) => {
    const p = clamp(chances[i] / logits.length, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY);
    score.nll -= (share * Math.log(p) + (1 - share) * Math.log(1 - p)) / size;
    score.brier += (share * (1 - p) ** 2 + (1 - share) * p ** 2) / size;
    score.gaps[Math.floor(p * BINS)] += (p - share) / size;
  });
  return score;
}

/** Scores one image's samples, as logits at each pixel, against its readers' masks. */
export function scoreSamples(logits: Float32Array[], masks: Picture[]): SampleScore {
  const samples = logits.map((values) => marked((i) => values[i] > 0, values.length));
  const readers = masks.map(({ pixels }) => marked((i) => pixels[i] > 127, pixels.length));
  const pairs = (these: Marked[], those: Marked[]): number[][] =>
    these.map((a) => those.map((b) => iouOf(a, b)));
  const across = pairs(readers, samples);
  const iou = mean(across.flat());
  return {
    iou,
    ged: mean(pairs(samples, samples).flat()) + mean(pairs(readers, readers).flat()) - 2 * iou,
    bestIou: mean(across.map((each) => Math.max(...each))),
    ...scoreProbabilities(logits, readers),
  };
}

export function summariseSamples(scores: SampleScore[]): Record<string, number> {
  const meanOf = (key: Exclude<keyof SampleScore, 'gaps'>): number => mean(scores.map((score) => score[key]));
  return {
    images: scores.length,
    iou: meanOf('iou'),
    ged: meanOf('ged'),
    bestIou: meanOf('bestIou'),
    nll: meanOf('nll'),
    brier: meanOf('brier'),
    ece: sum(scores[0].gaps.map((_, bin) => Math.abs(mean(scores.map(({ gaps }) => gaps[bin]))))),
  };
}
