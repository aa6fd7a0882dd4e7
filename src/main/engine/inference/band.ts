import { sum } from '#shared/statistics.ts';
import type { Reading } from './boundary-reader.ts';

/** Each row's raw spread in depth. Calibration scales it into the band. */
export function spreadsOf({ variances, disagreements }: Reading): number[] {
  return variances.map((variance, row) => Math.sqrt(variance + disagreements[row]));
}

/** The band's area in front of the chest wall over the muscle's, which goes with the Dice that is likely lost. */
export function relativeBand({ depths }: Reading, halfWidths: number[]): number {
  const shown = (depth: number): number => Math.max(0, depth);
  const band = sum(
    depths.map((depth, row) => shown(depth + halfWidths[row]) - shown(depth - halfWidths[row])),
  );
  return band / Math.max(sum(depths.map(shown)), 1e-3 * depths.length);
}
