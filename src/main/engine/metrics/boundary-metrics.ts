import { compareOutlines } from '#shared/boundary/agreement.ts';
import { columnAt, depthAt } from '#shared/boundary/curve.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Band, Outline } from '#shared/contract/outline.ts';
import { correlation, mean, range } from '#shared/statistics.ts';
import type { Likelihood } from '../model/boundary-part.ts';

/** Zech et al. measure on an image resized to this many rows and columns. */
const PAPER_GRID = 128;

/** The log-density of an error under the distribution whose 95% interval has the given half-width. */
const LOG_DENSITY: Record<Likelihood, (error: number, halfWidth: number) => number> = {
  laplace(error, halfWidth) {
    const b = halfWidth / Math.log(20);
    return -Math.abs(error) / b - Math.log(2 * b);
  },
  gaussian(error, halfWidth) {
    const sigma = halfWidth / 1.96;
    return -0.5 * (error / sigma) ** 2 - Math.log(sigma * Math.sqrt(2 * Math.PI));
  },
};

/** Null where the image has no spacing, or no muscle to measure along. */
export interface ImageScore {
  dice: number;
  errorMm: number | null;
  coverage95: number | null;
  bandMm: number | null;
  mae: number;
  squaredError: number;
  labelledError: number | null;
  variance: number | null;
  logLikelihood: number | null;
}

const meanOrNull = (values: number[]): number | null => (values.length > 0 ? mean(values) : null);

export function scoreImage(
  prediction: Outline & Band,
  label: Outline,
  facts: Pick<ImageFacts, 'width' | 'height' | 'spacing'>,
  likelihood: Likelihood,
): ImageScore {
  const { spacing } = facts;
  const { dice, error, band } = compareOutlines(prediction, label, {
    size: facts,
    spacing,
    band: prediction,
  });
  const toColumns = PAPER_GRID / facts.width;
  const rows = range(0, PAPER_GRID).map((row) => ((row + 0.5) * facts.height) / PAPER_GRID);
  const errorAt = (row: number): number => toColumns * (depthAt(prediction, row) - depthAt(label, row));
  const halfWidthAt = (row: number): number => {
    const [near, far] = [prediction.bandNear, prediction.bandFar].map((x) =>
      columnAt({ x, y: prediction.y }, row),
    );
    return (toColumns * Math.abs(far - near)) / 2;
  };
  const labelled = prediction.y.length > 0 ? rows.filter((row) => depthAt(label, row) > 0) : [];
  return {
    dice,
    errorMm: spacing ? error : null,
    coverage95: band?.coverage ?? null,
    bandMm: spacing && band ? band.width : null,
    mae: mean(rows.map((row) => Math.abs(errorAt(row)))),
    squaredError: mean(rows.map((row) => errorAt(row) ** 2)),
    labelledError: meanOrNull(labelled.map((row) => Math.abs(errorAt(row)))),
    variance: meanOrNull(labelled.map((row) => halfWidthAt(row) ** 2)),
    logLikelihood: meanOrNull(labelled.map((row) => LOG_DENSITY[likelihood](errorAt(row), halfWidthAt(row)))),
  };
}

export function summariseScores(scores: ImageScore[]): Record<string, number | null> {
  const known = (key: keyof ImageScore): number[] => scores.flatMap((score) => score[key] ?? []);
  return {
    images: scores.length,
    dice: mean(known('dice')),
    errorMm: meanOrNull(known('errorMm')),
    coverage95: meanOrNull(known('coverage95')),
    bandMm: meanOrNull(known('bandMm')),
    mae: mean(known('mae')),
    rmse: Math.sqrt(mean(known('squaredError'))),
    pearson: correlation(known('labelledError'), known('variance')),
    logLikelihood: meanOrNull(known('logLikelihood')),
  };
}
