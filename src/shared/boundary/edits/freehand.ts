import type { Outline } from '../../contract/outline.ts';
import type { Point } from '../../picture.ts';
import { columnAt, curveThrough } from '../curve.ts';
import { columnAtDepth, depthOf } from './depth.ts';
import { falloff } from './falloff.ts';

/** A stroke as one column for each row, top to bottom. Where the hand went back, its first pass stands. */
function descending(stroke: Point[]): Point[] {
  const downwards = stroke[0].y <= stroke[stroke.length - 1].y ? stroke : stroke.toReversed();
  const kept = [downwards[0]];
  for (const point of downwards) if (point.y > kept[kept.length - 1].y) kept.push(point);
  return kept;
}

/** The shortest join between a stroke and the old line, as a share of the outline's height. */
const LEAST_JOIN = 0.03;
/** A join's length for each pixel that it has to cross. */
const JOIN_PER_PIXEL = 3;

/** Replaces the rows that a stroke covers. A stroke that reaches the chest wall ends the muscle there. */
export function redrawStretch(outline: Outline, stroke: Point[]): Outline {
  const points = descending(stroke);
  if (points.length < 2) return outline;
  const drawn = curveThrough(points);
  const top = points[0];
  const bottom = points[points.length - 1];
  const leastJoin = LEAST_JOIN * (outline.y[outline.y.length - 1] - outline.y[0]);
  const joined = (end: Point, row: number): number => {
    const gap = end.x - columnAt(outline, end.y);
    return outline.x[row] + gap * falloff(outline.y[row] - end.y, leastJoin + JOIN_PER_PIXEL * Math.abs(gap));
  };
  const endsMuscle = depthOf(outline, bottom.x) <= 0;
  const x = outline.y.map((y, row) => {
    if (y < top.y) return joined(top, row);
    if (y <= bottom.y) return columnAt(drawn, y);
    const depth = depthOf(outline, joined(bottom, row));
    return columnAtDepth(outline, endsMuscle ? Math.min(depth, 0) : depth);
  });
  return { ...outline, x };
}

/** Depth lost for each pixel down, for a typical muscle at 20° to the chest wall. */
const TYPICAL_TAPER = Math.tan((20 * Math.PI) / 180);
const LEAST_TAPER = 0.05;

/** A straight edge through a point, on the rows and chest wall of `blank`. */
export function straightEdge(blank: Outline, point: Point, taper: number = TYPICAL_TAPER): Outline {
  const depth = depthOf(blank, point.x);
  return { ...blank, x: blank.y.map((y) => columnAtDepth(blank, depth - taper * (y - point.y))) };
}

/** A whole outline from one stroke, which is continued along its chord up to the top and down to the chest wall. */
export function drawFromNothing(blank: Outline, stroke: Point[]): Outline {
  const points = descending(stroke);
  const top = points[0];
  const bottom = points[points.length - 1];
  if (points.length < 2) return straightEdge(blank, top);
  const taper = (depthOf(blank, top.x) - depthOf(blank, bottom.x)) / (bottom.y - top.y);
  const [above, below] = [top, bottom].map((end) => straightEdge(blank, end, Math.max(taper, LEAST_TAPER)).x);
  const drawn = curveThrough(points);
  const x = blank.y.map((y, row) =>
    y < top.y ? above[row] : y > bottom.y ? below[row] : columnAt(drawn, y),
  );
  return { ...blank, x };
}
