import { depthOf, type Frame, heightOf } from '#shared/anatomy/frame.ts';
import { columnAt, type Curve } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Outline } from '#shared/contract/outline.ts';

/** A muscle's edge in the frame: `x` is depth and `y` height. It goes on behind the chest wall below the tip. */
export type Edge = Curve;

/** The share of the breast's height, above the tip, that sets the direction in which the edge goes on. */
const TIP_STRETCH = 0.08;
/** An edge that runs beside the chest wall must still leave it, in depth per height. */
const GENTLEST_SLOPE = -0.15;
const FAR_BELOW = 3;

/** Continues the label in a straight line: held at the wall, it would teach false confidence there (Zech et al.). */
export function edgeOf(outline: Outline, frame: Frame): Edge {
  const points = visibleEdge(outline);
  if (points.length === 0) return { x: [-1], y: [0] };
  const edge = {
    x: points.map(({ x }) => depthOf(frame, x)),
    y: points.map(({ y }) => heightOf(frame, y)),
  };
  const [depth, height] = [edge.x.at(-1)!, edge.y.at(-1)!];
  const stretch = Math.min(TIP_STRETCH, height - edge.y[0]);
  const slope = Math.min(GENTLEST_SLOPE, (depth - columnAt(edge, height - stretch)) / stretch);
  return { x: [...edge.x, depth + slope * FAR_BELOW], y: [...edge.y, height + FAR_BELOW] };
}
