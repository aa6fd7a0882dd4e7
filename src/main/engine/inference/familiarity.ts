import { mean, quantile } from '#shared/statistics.ts';
import type { Familiarity } from '../model/boundary-part.ts';
import type { Reading } from './boundary-reader.ts';

/** Unseen images lie further out than those that the moments came from, and a few images say little of the spread. */
const [MARGIN, LEAST_LIMIT] = [1.3, 2];

function distanceFrom(familiarity: Pick<Familiarity, 'means' | 'deviations'>, summary: Float32Array): number {
  const { means, deviations } = familiarity;
  return Math.sqrt(mean(summary.map((value, i) => ((value - means[i]) / deviations[i]) ** 2)));
}

export function familiarityOf(readings: Reading[]): Familiarity {
  const features = Array.from(readings[0].summary, (_, i) => readings.map(({ summary }) => summary[i]));
  const means = features.map(mean);
  const variances = features.map((values, i) => mean(values.map((value) => (value - means[i]) ** 2)));
  // A feature that hardly varies must not dominate.
  const deviations = variances.map((variance) => Math.sqrt(variance + 0.1 * mean(variances) + 1e-8));
  const distances = readings.map(({ summary }) => distanceFrom({ means, deviations }, summary));
  const sharpnesses = readings.map(({ sharpness }) => sharpness);
  return {
    means,
    deviations,
    limit: Math.max(LEAST_LIMIT, MARGIN * quantile(distances, 0.95)),
    sharpness: [Math.min(...sharpnesses) / MARGIN, Math.max(...sharpnesses) * MARGIN],
  };
}

/** Training makes the features blind to sharpness, which is what tells film from digital, so it is checked apart. */
export function isUnfamiliar({ summary, sharpness }: Reading, familiarity: Familiarity): boolean {
  const [softest, sharpest] = familiarity.sharpness;
  return (
    sharpness < softest || sharpness > sharpest || distanceFrom(familiarity, summary) > familiarity.limit
  );
}
