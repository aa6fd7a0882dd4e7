// npm run bench:alternatives -- [DATA…] [--model M]: the best of 8 alternatives, beside the first line and beside
// sliding that line within its band.
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { Decoder } from '#imaging/decoder.ts';
import { compareOutlines } from '#shared/boundary/agreement.ts';
import { depthAt } from '#shared/boundary/curve.ts';
import type { Prediction } from '#shared/contract/prediction.ts';
import { correlation, mean, median, range } from '#shared/statistics.ts';
import { type LabelledImage, labelledImages, listDataFolders } from '#workstation/models/labelled-images.ts';
import { Predictor } from '#workstation/predictor.ts';
import { dataFolder, printFigures, secondsFor } from './support/peer.ts';

const COUNT = 8;
/** Evenly spaced from one edge of the band, −1, to the other. */
const OFFSETS = range(0, COUNT).map((i) => (2 * i) / (COUNT - 1) - 1);
/** Most errors are far inside a 95% band, so slides over part of it are the harder controls. */
const REACHES = [1, 0.75, 0.5, 0.25];
const PAD_MOVES = 4;

interface Scores {
  first: number;
  alternatives: number;
  /** For each reach: with offsets that follow the band's width from row to row, and then rigid ones. */
  slides: number[];
  /** The mean and the least distance between two alternatives. */
  spread: number;
  leastGap: number;
  padMs: number;
  /** The image's, in the errors' unit. */
  width: number;
}

const { values, positionals } = parseArgs({ options: { model: { type: 'string' } }, allowPositionals: true });
const folders =
  positionals.length > 0 ? positionals : ['inbreast', 'ddsm'].map((set) => join(dataFolder, set, 'test'));
const predictor = new Predictor({ modelPath: values.model });
const decoder = new Decoder({ threads: 1 });

function slidesOf(prediction: Prediction): number[][][] {
  const { x, y, bandNear, bandFar } = prediction;
  const halves = x.map((_, row) => (bandFar[row] - bandNear[row]) / 2);
  const shown = halves.filter((_, row) => depthAt(prediction, y[row]) > 0);
  const usual = mean(shown.length > 0 ? shown : halves);
  return [halves, halves.map(() => usual)].flatMap((widths) =>
    REACHES.map((reach) => OFFSETS.map((offset) => x.map((at, row) => at + reach * offset * widths[row]))),
  );
}

async function scoresOf({ facts, labelled }: LabelledImage): Promise<Scores> {
  if (labelled.task !== 'pectoral') throw new Error('Expected a mammogram.');
  const { preview, final } = labelled;
  const prediction = await predictor.predict(preview, facts, { isMlo: true, alternatives: COUNT });
  const errorOf = (x: number[], reference = final): number =>
    compareOutlines({ ...prediction, x }, reference, { size: facts, spacing: facts.spacing }).error;
  const bestOf = (lines: number[][]): number => Math.min(...lines.map((x) => errorOf(x)));
  const gaps = prediction.alternatives.flatMap((x, i, all) =>
    all.slice(0, i).map((other) => errorOf(x, { ...prediction, x: other })),
  );
  const moves: number[] = [];
  for (const move of range(0, PAD_MOVES))
    moves.push(await secondsFor(() => predictor.alternativeAt(preview, [move / 2, 1])));
  return {
    first: errorOf(prediction.x),
    alternatives: bestOf(prediction.alternatives),
    slides: slidesOf(prediction).map(bestOf),
    spread: mean(gaps),
    leastGap: Math.min(...gaps),
    // The first move encodes the image.
    padMs: 1000 * median(moves.slice(1)),
    width: facts.width * (facts.spacing?.x ?? 1),
  };
}

function summary(cases: Scores[]): Record<string, number> {
  const meanOf = (figure: (scores: Scores) => number): number => mean(cases.map(figure));
  const first = meanOf((scores) => scores.first);
  const slides = cases[0].slides.map((_, i) => meanOf((scores) => scores.slides[i]) / first);
  return {
    firstError: first,
    alternativesRatio: meanOf((scores) => scores.alternatives) / first,
    slideRatio: slides[0],
    bestSlideRatio: Math.min(...slides),
    spread: meanOf((scores) => scores.spread),
    leastGap: meanOf((scores) => scores.leastGap),
  };
}

/** Only some sets have a spacing, so pooled errors are in percent of the image's width. */
function inPercent(scores: Scores): Scores {
  const percent = (error: number): number => (100 * error) / scores.width;
  const [first, alternatives, spread, leastGap] = [
    scores.first,
    scores.alternatives,
    scores.spread,
    scores.leastGap,
  ].map(percent);
  return { ...scores, first, alternatives, spread, leastGap, slides: scores.slides.map(percent) };
}

async function scoresIn(folder: string): Promise<Scores[]> {
  const cases: Scores[] = [];
  const listener = { onRead() {}, onFailure: console.error };
  for await (const image of labelledImages(await listDataFolders([folder]), 'pectoral', decoder, listener))
    cases.push(await scoresOf(image));
  return cases;
}

function figuresOf(scores: Scores[]): object {
  const cases = scores.toSorted((a, b) => b.first - a.first);
  const half = Math.ceil(cases.length / 2);
  return {
    images: cases.length,
    worseHalf: summary(cases.slice(0, half)),
    betterHalf: summary(cases.slice(-half)),
    spreadFollowsError: correlation(
      cases.map(({ spread }) => spread),
      cases.map(({ first }) => first),
    ),
    padMs: median(cases.map(({ padMs }) => padMs)),
  };
}

try {
  const figures: Record<string, object> = {};
  const all: Scores[] = [];
  for (const folder of folders) {
    const scores = await scoresIn(folder);
    figures[relative(dataFolder, folder)] = figuresOf(scores);
    all.push(...scores.map(inPercent));
  }
  printFigures({ ...figures, pooled: figuresOf(all) });
} finally {
  await Promise.all([predictor.close(), decoder.close()]);
}
