import type { Outline } from '../../contract/outline.ts';
import type { Point } from '../../picture.ts';
import { columnAt } from '../curve.ts';
import { falloff } from './falloff.ts';

/** Pulls the line sideways to a point, leaving the rows further than `reach` pixels from it alone. */
export function dragTo(outline: Outline, point: Point, reach: number): Outline {
  const pull = point.x - columnAt(outline, point.y);
  return { ...outline, x: outline.x.map((x, row) => x + pull * falloff(outline.y[row] - point.y, reach)) };
}
