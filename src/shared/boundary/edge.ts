import type { Outline } from '../contract/outline.ts';
import type { Point, Size } from '../picture.ts';
import { clamp } from '../statistics.ts';
import { columnAt, curveThrough, forwardOf } from './curve.ts';

/** The muscle's visible edge from its top to its tip, cut where it meets the chest wall. Empty with no muscle. */
export function visibleEdge(outline: Outline): Point[] {
  const { y, chestWallX } = outline;
  const depths = outline.x.map((x) => forwardOf(outline) * (x - chestWallX));
  const points: Point[] = [];
  depths.forEach((depth, i) => {
    if (i > 0 && depth > 0 !== depths[i - 1] > 0) {
      const share = depths[i - 1] / (depths[i - 1] - depth);
      points.push({ x: chestWallX, y: y[i - 1] + share * (y[i] - y[i - 1]) });
    }
    if (depth > 0) points.push({ x: outline.x[i], y: y[i] });
  });
  return points.length > 0 && points.at(-1)!.y > points[0].y ? points : [];
}

/** The muscle's corners within the image; the last joins the first. Empty with no muscle. */
export function outlinePolygon(outline: Outline, { width, height }: Size): Point[] {
  const { chestWallX } = outline;
  const edge = visibleEdge(outline);
  if (edge.length === 0) return [];
  const [top, bottom] = [Math.max(0, edge[0].y), Math.min(height, edge.at(-1)!.y)];
  if (top >= bottom) return [];

  const curve = curveThrough(edge);
  const corners = [
    { x: chestWallX, y: top },
    { x: columnAt(curve, top), y: top },
    ...edge.filter(({ y }) => y > top && y < bottom),
    { x: columnAt(curve, bottom), y: bottom },
    { x: chestWallX, y: bottom },
  ].map(({ x, y }) => ({ x: clamp(x, 0, width), y }));
  return corners.filter(({ x, y }, i) => i === 0 || x !== corners[i - 1].x || y !== corners[i - 1].y);
}
