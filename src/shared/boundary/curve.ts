import type { Outline } from '../contract/outline.ts';
import type { Point } from '../picture.ts';

/** A polyline with one column to a row; `y` ascends. An outline is one, and so is `{ y, x: bandFar }`. */
export type Curve = Pick<Outline, 'x' | 'y'>;

export function curveThrough(points: Point[]): Curve {
  return { x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
}

/** The column of a curve that has points, at any row. Past either end it is that end's column. */
export function columnAt({ x, y }: Curve, row: number): number {
  let [above, below] = [0, y.length - 1];
  if (row <= y[above]) return x[above];
  if (row >= y[below]) return x[below];
  while (below - above > 1) {
    const middle = (above + below) >> 1;
    if (y[middle] <= row) above = middle;
    else below = middle;
  }
  return x[above] + ((row - y[above]) / (y[below] - y[above])) * (x[below] - x[above]);
}

/** The direction along x that leads from the chest wall into the breast. */
export function forwardOf({ chestWall }: Pick<Outline, 'chestWall'>): 1 | -1 {
  return chestWall === 'left' ? 1 : -1;
}

/** How far the muscle reaches from the chest wall at a row: 0 where there is none. */
export function depthAt(outline: Outline, row: number): number {
  const { y, chestWallX } = outline;
  if (y.length === 0 || row < y[0] || row > y[y.length - 1]) return 0;
  return Math.max(0, forwardOf(outline) * (columnAt(outline, row) - chestWallX));
}
