import type { Band, Outline } from '../contract/outline.ts';
import type { Size } from '../picture.ts';
import { clamp } from '../statistics.ts';
import { columnAt, depthAt, forwardOf } from './curve.ts';
import { type LengthUnit, type PixelSize, scaleOf } from './scale.ts';

/** A row has muscle when its mask would have a pixel of it. */
const LEAST_WIDTH = 0.5;

export interface Comparison {
  unit: LengthUnit;
  /** 1 when neither has muscle. */
  dice: number;
  /** The mean horizontal error over the rows where either has muscle. */
  error: number;
  /** The same with its sign: positive when the outline holds more muscle than the reference. */
  bias: number;
  /** Over the reference's rows: the share whose edge is inside the band, and the band's mean width. */
  band: { coverage: number; width: number } | null;
}

export interface ComparisonContext {
  size: Size;
  spacing: PixelSize | null;
  /** The first outline's band, at its rows. */
  band?: Band | null;
}

/** Compares an outline with a reference row by row, as their masks would compare, without making the masks. */
export function compareOutlines(
  outline: Outline,
  reference: Outline,
  context: ComparisonContext,
): Comparison {
  const { size, spacing, band } = context;
  const scale = scaleOf(spacing);
  let [rows, overlap, area, error, bias] = [0, 0, 0, 0, 0];
  for (let row = 0.5; row < size.height; row++) {
    const [a, b] = [spanAt(outline, row, size), spanAt(reference, row, size)];
    if (a.width < LEAST_WIDTH && b.width < LEAST_WIDTH) continue;
    rows++;
    area += a.width + b.width;
    overlap += Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
    // Muscles of one width on opposite sides of the image do not agree.
    error += outline.chestWall === reference.chestWall ? Math.abs(a.width - b.width) : a.width + b.width;
    bias += a.width - b.width;
  }
  const perRow = scale.x / Math.max(rows, 1);
  return {
    unit: scale.unit,
    dice: rows > 0 ? Math.min(1, (2 * overlap) / area) : 1,
    error: error * perRow,
    bias: bias * perRow,
    band: band && outline.y.length > 0 ? compareBand(outline.y, band, reference, size, scale.x) : null,
  };
}

function spanAt(outline: Outline, row: number, size: Size): { left: number; right: number; width: number } {
  const wall = clamp(outline.chestWallX, 0, size.width);
  const edge = clamp(outline.chestWallX + forwardOf(outline) * depthAt(outline, row), 0, size.width);
  return { left: Math.min(wall, edge), right: Math.max(wall, edge), width: Math.abs(edge - wall) };
}

function compareBand(
  y: number[],
  band: Band,
  reference: Outline,
  size: Size,
  unit: number,
): Comparison['band'] {
  let [rows, covered, width] = [0, 0, 0];
  for (let row = 0.5; row < size.height; row++) {
    if (depthAt(reference, row) < LEAST_WIDTH) continue;
    const [near, far] = [columnAt({ y, x: band.bandNear }, row), columnAt({ y, x: band.bandFar }, row)];
    const edge = columnAt(reference, row);
    rows++;
    width += Math.abs(far - near);
    if (Math.min(near, far) <= edge && edge <= Math.max(near, far)) covered++;
  }
  return rows > 0 ? { coverage: covered / rows, width: (width * unit) / rows } : null;
}
