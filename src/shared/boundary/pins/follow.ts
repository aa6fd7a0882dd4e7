import type { Outline } from '../../contract/outline.ts';
import { NATS_PER_COST, type RowEvidence } from '../../contract/prediction.ts';
import { clamp, range, sum } from '../../statistics.ts';
import { falloff } from '../edits/falloff.ts';
import { type ChainTuning, type Observation, solveChain } from './chain.ts';

export interface FollowTuning extends ChainTuning {
  /** How far the chain's answer is smoothed, as a share of the rows. */
  smoothing: number;
  /** How much of the chain's move is taken where it stays on the model's own peak, which the pin has put in doubt. */
  trust: number;
}

/** A dip this deep between two columns makes them two edges. */
const DIP_NATS = 0.5;

/** How the row distributions would have each row move, given some rows' offsets. All are in source pixels. */
export function followEvidence(
  outline: Outline,
  evidence: RowEvidence,
  pinned: Observation[],
  tuning: FollowTuning,
): number[] {
  const { firstX, stepX } = evidence;
  const line = outline.x.map((x) => (x - firstX) / stepX);
  const observations = pinned.map(({ row, offset }) => ({ row, offset: offset / stepX }));
  // The line is not quite the chain's own answer, so only the difference that the pins make is taken.
  const [before, after] = [[], observations].map((each) => solveChain(evidence, line, each, tuning));
  const moves = line.map((column, row) => {
    const isAnotherEdge = dipBetween(evidence, row, column, column + after[row]) > DIP_NATS;
    return stepX * (isAnotherEdge ? after[row] : tuning.trust * (after[row] - before[row]));
  });
  return smooth(moves, tuning.smoothing * line.length);
}

function dipBetween({ columns, costs }: RowEvidence, row: number, from: number, to: number): number {
  const [first, last] = [Math.min(from, to), Math.max(from, to)].map((column) =>
    clamp(Math.round(column), 0, columns - 1),
  );
  const between = costs.subarray(row * columns + first, row * columns + last + 1);
  return NATS_PER_COST * (Math.max(...between) - Math.max(between[0], between[last - first]));
}

/** A first-order chain leaves a corner at each pin; a muscle has none. */
function smooth(values: number[], reach: number): number[] {
  const half = Math.floor(reach);
  const weights = range(-half, half + 1).map((step) => falloff(step, half + 1));
  const total = sum(weights);
  const at = (row: number): number => values[clamp(row, 0, values.length - 1)];
  return values.map((_, row) => sum(weights.map((weight, i) => weight * at(row + i - half))) / total);
}
