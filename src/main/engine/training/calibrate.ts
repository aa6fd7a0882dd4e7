import { columnAt } from '#shared/boundary/curve.ts';
import { mean, sum, type Weighted, weightedQuantile } from '#shared/statistics.ts';
import type { Edge } from '../grid/edge.ts';
import type { Reading } from '../inference/boundary-reader.ts';
import type { Calibration } from '../model/boundary-part.ts';

export const FEWEST_TO_CALIBRATE = 5;

/** The 95% interval of a Laplace distribution, in standard deviations. */
export const DEFAULT_CALIBRATION: Calibration = {
  images: 0,
  bandScale: Math.log(20) / Math.SQRT2,
};

const COVERAGE = 0.95;

/** Each labelled row's error in raw spreads. Every image weighs the same, however long its muscle. */
function rowErrors(reading: Reading, label: Edge): Weighted[] {
  const errors = reading.heights.flatMap((height, row) => {
    const depth = columnAt(label, height);
    return depth > 0 ? [Math.abs(reading.depths[row] - depth) / reading.spreads[row]] : [];
  });
  return errors.map((value) => ({ value, weight: 1 / errors.length }));
}

/**
 * Of 20 images, the worst one alone sets the 95th percentile. So a few images are judged mostly by their upper quartile,
 * which in cross-validation the 95th percentile exceeds by this ratio on either source, and many by the percentile itself.
 */
const [QUARTILE, TAIL_RATIO, TAIL_IMAGES] = [0.75, 2.05, 60];

/** Scales the band to hold the label on 95% of rows, given readings of patients that the model has not seen. */
export function calibrate(readings: Reading[], labels: Edge[], { refined = false } = {}): Calibration {
  const rows = readings
    .flatMap((reading, i) => rowErrors(reading, labels[i]))
    .sort((a, b) => a.value - b.value);
  const [tail, quartile] = [COVERAGE, QUARTILE].map((share) => weightedQuantile(rows, share));
  const images = readings.length;
  const trust = refined ? images / (images + TAIL_IMAGES) : 1;
  const bandScale = tail ** trust * (TAIL_RATIO * quartile) ** (1 - trust);
  return bandScale ? { images, bandScale } : DEFAULT_CALIBRATION;
}

export function scoreReadings(readings: Reading[], labels: Edge[]): Record<string, number> {
  const dices = readings.map(({ heights, depths }, i) => {
    const pairs = heights.map((height, row) =>
      [depths[row], columnAt(labels[i], height)].map((d) => Math.max(0, d)),
    );
    const area = sum(pairs.flat());
    return area > 0 ? (2 * sum(pairs.map((pair) => Math.min(...pair)))) / area : 1;
  });
  return { heldOutImages: readings.length, heldOutDice: mean(dices) };
}
