import { compareOutlines } from '#shared/boundary/agreement.ts';
import { columnAt, depthAt } from '#shared/boundary/curve.ts';
import { COVERAGE_LEVELS } from '#shared/contract/models.ts';
import type { Band, Outline } from '#shared/contract/outline.ts';
import type { Size } from '#shared/picture.ts';
import { mean, range } from '#shared/statistics.ts';

export type Drawn = Outline & Band;

/** Lengths are in pixels. */
export interface Score {
  error: number;
  dice: number;
  band: { coverage: number; width: number; observed: number[] } | null;
}

const BAND_LEVEL = 0.95;
const CALIBRATION_ROWS = 256;

/** The share of the label that the band holds when it is scaled to each level, as a Laplace distribution's would be. */
function observedCoverage(drawn: Drawn, label: Outline): number[] {
  const [top, bottom] = [label.y[0], label.y.at(-1)!];
  const misses = range(0, CALIBRATION_ROWS)
    .map((i) => top + ((bottom - top) * (i + 0.5)) / CALIBRATION_ROWS)
    .filter((row) => depthAt(label, row) > 0)
    .map((row) => {
      const [near, line, far] = [drawn.bandNear, drawn.x, drawn.bandFar].map((x) =>
        columnAt({ x, y: drawn.y }, row),
      );
      return Math.abs(columnAt(label, row) - line) / Math.abs((far - near) / 2);
    });
  return COVERAGE_LEVELS.map((level) => {
    const reach = Math.log(1 - level) / Math.log(1 - BAND_LEVEL);
    return mean(misses.map((miss) => Number(miss <= reach))) || 0;
  });
}

export function scoreOf(drawn: Drawn, label: Outline, size: Size): Score {
  const { error, dice, band } = compareOutlines(drawn, label, { size, spacing: null, band: drawn });
  return { error, dice, band: band && { ...band, observed: observedCoverage(drawn, label) } };
}
