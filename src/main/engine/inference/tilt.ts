// A line often errs one way in mid-muscle and the other at its tip. The PEP U-Net, which learns from images that it
// fits, mostly slides the line, and leaves one direction of its plane nearly idle. That direction is given a tilt.
import { mean, sum } from '#shared/statistics.ts';

/** In Laplace scales for each standard deviation, about a pivot at this share of the muscle's length. */
const [TILT, PIVOT, BEND] = [0.66, 0.65, 0.3];

/** The lower rows are the less sure, even for their band. */
const tiltAt = (along: number): number =>
  TILT * Math.tanh((along - PIVOT) / BEND) * (0.5 + 0.7 * Math.min(1, along));

/** `axes` are each row's shifts for a step along the plane's two axes. Gives the shifts to add at any point. */
export function tiltsFor(depths: number[], axes: number[][]): (point: number[]) => number[] {
  const length = 1 + depths.findLastIndex((depth) => depth > 0) || 1;
  const tilts = depths.map((_, row) => tiltAt(row / length));
  const [first, second] = axes.map((shifts) => shifts.slice(0, length));
  const angle = Math.atan2(mean(second), mean(first));
  const idle = [-Math.sin(angle), Math.cos(angle)];
  // With the network's own tilt, not against it.
  const own = sum(first.map((shift, row) => tilts[row] * (idle[0] * shift + idle[1] * second[row])));
  const side = own < 0 ? -1 : 1;
  return ([x, y = 0]) => tilts.map((tilt) => side * tilt * (idle[0] * x + idle[1] * y));
}
