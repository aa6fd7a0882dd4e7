import type { Point } from '../picture.ts';
import { argmax, mean, range, sum } from '../statistics.ts';
import { columnAt, curveThrough } from './curve.ts';

// Plane geometry in one unit of length, with the chest wall along x = 0, the breast at x > 0 and y downwards.
// An edge runs from the muscle's top to its tip.

const FITTED_ROWS = 64;

export interface MuscleShape {
  /** Degrees between the chest wall and the edge's least-squares line. */
  angle: number;
  length: number;
  width: number;
  area: number;
  /** The edge's greatest distance from its chord: positive when it bulges into the breast. */
  convexity: number;
}

export interface NippleLine {
  end: Point;
  length: number;
  /** How far the muscle's tip lies below the nipple's row, and below this line. Negative is short of it. */
  pastNippleLevel: number;
  pastNippleLine: number;
}

export function shapeOf(edge: Point[]): MuscleShape {
  const [top, tip] = [edge[0], edge.at(-1)!];
  const chord = Math.hypot(tip.x - top.x, tip.y - top.y);
  const bulges = edge.map(
    ({ x, y }) => ((x - top.x) * (tip.y - top.y) - (y - top.y) * (tip.x - top.x)) / chord,
  );
  return {
    angle: (leanOf(edge) * 180) / Math.PI,
    length: tip.y - top.y,
    width: top.x,
    area: sum(edge.slice(1).map(({ x, y }, i) => ((x + edge[i].x) / 2) * (y - edge[i].y))),
    convexity: bulges[argmax(bulges.map(Math.abs))],
  };
}

/** The posterior nipple line: at a right angle to the muscle, as far as the muscle or the chest wall. */
export function nippleLineOf(edge: Point[], nipple: Point): NippleLine {
  const lean = leanOf(edge);
  const [cos, sin] = [Math.cos(lean), Math.sin(lean)];
  const behind = ({ x, y }: Point): number => (nipple.x - x) * cos + (nipple.y - y) * sin;
  const below = ({ x, y }: Point): number => (nipple.x - x) * sin - (nipple.y - y) * cos;

  const crossings = edge.slice(1).flatMap((point, i) => {
    const [from, to] = [below(edge[i]), below(point)];
    if (from > 0 === to > 0) return [];
    return [behind(edge[i]) + (from / (from - to)) * (behind(point) - behind(edge[i]))];
  });
  const length = Math.max(0, Math.min(nipple.x / cos, ...crossings));
  const tip = edge.at(-1)!;
  return {
    end: { x: nipple.x - length * cos, y: nipple.y - length * sin },
    length,
    pastNippleLevel: tip.y - nipple.y,
    pastNippleLine: below(tip),
  };
}

/** Fitted on evenly spaced rows, so that it does not depend on where the outline has its points. */
function leanOf(edge: Point[]): number {
  const curve = curveThrough(edge);
  const [top, tip] = [edge[0].y, edge.at(-1)!.y];
  const offsets = range(0, FITTED_ROWS).map((i) => ((i + 0.5) / FITTED_ROWS - 0.5) * (tip - top));
  const covariance = mean(offsets.map((offset) => offset * columnAt(curve, (top + tip) / 2 + offset)));
  return Math.atan(-covariance / mean(offsets.map((offset) => offset ** 2)));
}
