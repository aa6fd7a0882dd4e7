import { columnAt } from '#shared/boundary/curve.ts';
import { mean, sum } from '#shared/statistics.ts';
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
function rowErrors(reading: Reading, label: Edge): { error: number; weight: number }[] {
  const errors = reading.heights.flatMap((height, row) => {
    const depth = columnAt(label, height);
    return depth > 0 ? [Math.abs(reading.depths[row] - depth) / reading.spreads[row]] : [];
  });
  return errors.map((error) => ({ error, weight: 1 / errors.length }));
}

/** Scales the band to hold the label on 95% of rows, given readings of patients that the model has not seen. */
export function calibrate(readings: Reading[], labels: Edge[]): Calibration {
  const rows = readings
    .flatMap((reading, i) => rowErrors(reading, labels[i]))
    .sort((a, b) => a.error - b.error);
  let left = COVERAGE * sum(rows.map(({ weight }) => weight));
  const bandScale = rows.find(({ weight }) => (left -= weight) <= 0)?.error;
  return bandScale ? { images: readings.length, bandScale } : DEFAULT_CALIBRATION;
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
