import { clamp, mean, sum } from '#shared/statistics.ts';

/** What foretells a row's error. */
export interface Signs {
  /** The heatmap's variance. */
  variances: number[];
  /** The variance of the depth between looks, which grows where the model is guessing. */
  disagreements: number[];
  /** The fall in brightness across the line. */
  steps: number[];
  sharpness: number;
}

/** Each sign's usual value and its power in the error, from a Laplace regression on cross-validated readings. */
const POWERS = {
  variance: { usual: 1e-4, power: 0.3 },
  disagreement: { usual: 4e-6, power: 0.1 },
  step: { usual: 0.06, power: -0.45 },
  sharpness: { usual: 0.27, power: -0.6 },
};
const USUAL_SPREAD = 0.008;
const [LEAST_DISAGREEMENT, LEAST_STEP, LEAST_SHARPNESS] = [1e-7, 0.01, 0.07];
const NEARBY_ROWS = 4;

const factor = (sign: keyof typeof POWERS, value: number): number =>
  (value / POWERS[sign].usual) ** POWERS[sign].power;

const nearby = (values: number[], row: number): number =>
  mean(values.slice(Math.max(0, row - NEARBY_ROWS), row + NEARBY_ROWS + 1));

/** The heatmap alone is too sure of faint edges and soft pictures, and not sure enough of plain ones. */
export function refinedSpreads({ variances, disagreements, steps, sharpness }: Signs): number[] {
  // Noise passes for sharpness, so more than the usual never narrows the band.
  const softness = factor('sharpness', clamp(sharpness, LEAST_SHARPNESS, POWERS.sharpness.usual));
  return variances.map(
    (variance, row) =>
      USUAL_SPREAD *
      softness *
      factor('variance', variance) *
      factor('disagreement', LEAST_DISAGREEMENT + nearby(disagreements, row)) *
      factor('step', LEAST_STEP + Math.max(0, nearby(steps, row))),
  );
}

/** In cross-validation, a quarter of cases had a band this wide, and three in four with a Dice under 0.9. */
const WIDE = 0.28;

/** The area of the band's inner half over the muscle's, which goes with the Dice that is lost. From 1 up it is wide. */
export function bandDoubt(depths: number[], halfWidths: number[]): number {
  const shown = (depth: number): number => Math.max(0, depth);
  const band = depths.map(
    (depth, row) => shown(depth + halfWidths[row] / 2) - shown(depth - halfWidths[row] / 2),
  );
  return sum(band) / Math.max(sum(depths.map(shown)), 1e-3 * depths.length) / WIDE;
}
