import { NATS_PER_COST, type RowEvidence } from '../../contract/prediction.ts';

// A Markov chain down the rows. Its state is the edge's offset from the model's line, in evidence columns.
// Tying offsets rather than columns keeps the line's shape, and carries a pin's correction along it.

export interface ChainTuning {
  /** How many rows' worth of independent evidence the whole image holds: neighbouring rows repeat each other. */
  independentRows: number;
  /** The chance of slipping one column further between two rows, relative to not doing so. */
  slip: number;
  /** Past this many nats a column is simply not where the model looked, however much less likely it is. */
  mostNats: number;
}

/** The offset that a pin fixes on one row. */
export interface Observation {
  row: number;
  offset: number;
}

/** The posterior mean offset of each row, by forward-backward. `line` and offsets are in evidence columns. */
export function solveChain(
  evidence: RowEvidence,
  line: number[],
  observations: Observation[],
  tuning: ChainTuning,
): number[] {
  const reach = Math.ceil(
    Math.max(0, ...observations.map(({ offset }) => Math.abs(offset))) + evidence.columns / 4,
  );
  const likelihoods = rowLikelihoods(evidence, line, reach, tuning);
  for (const { row, offset } of observations) {
    likelihoods[row] = likelihoods[row].map((_, state) => Math.max(0, 1 - Math.abs(state - reach - offset)));
  }
  const fromAbove = messages(likelihoods, tuning.slip);
  const fromBelow = messages(likelihoods.toReversed(), tuning.slip).reverse();
  return likelihoods.map((likelihood, row) => {
    let mass = 0;
    let moment = 0;
    for (let state = 0; state < likelihood.length; state++) {
      const belief = likelihood[state] * fromAbove[row][state] * fromBelow[row][state];
      mass += belief;
      moment += belief * (state - reach);
    }
    return moment / mass;
  });
}

function rowLikelihoods(
  evidence: RowEvidence,
  line: number[],
  reach: number,
  tuning: ChainTuning,
): Float64Array[] {
  const { columns, costs } = evidence;
  const temper = tuning.independentRows / line.length;
  const ofCost = Float64Array.from({ length: 256 }, (_, cost) =>
    Math.exp(-temper * Math.min(cost * NATS_PER_COST, tuning.mostNats)),
  );
  return line.map((centre, row) => {
    const at = (column: number): number =>
      ofCost[column < 0 || column >= columns ? 255 : costs[row * columns + column]];
    const first = Math.floor(centre) - reach;
    const share = centre - Math.floor(centre);
    const likelihood = new Float64Array(2 * reach + 1);
    for (let state = 0; state < likelihood.length; state++) {
      likelihood[state] = (1 - share) * at(first + state) + share * at(first + state + 1);
    }
    return likelihood;
  });
}

/** What the rows before each row say of it. */
function messages(likelihoods: Float64Array[], slip: number): Float64Array[] {
  const all: Float64Array[] = [new Float64Array(likelihoods[0].length).fill(1)];
  for (let row = 1; row < likelihoods.length; row++)
    all.push(passOn(all[row - 1], likelihoods[row - 1], slip));
  return all;
}

/** Keeps every state possible, so that pins that the evidence or each other rule out still have a solution. */
const LEAST_CHANCE = 1e-100;

/** The transition is a two-sided geometric distribution, so one sweep each way convolves with it. */
function passOn(message: Float64Array, likelihood: Float64Array, slip: number): Float64Array {
  const next = new Float64Array(message.length);
  let total = 0;
  for (let state = 0, carried = 0; state < next.length; state++) {
    const belief = message[state] * likelihood[state];
    total += belief;
    next[state] = carried = carried * slip + belief;
  }
  for (let state = next.length - 1, carried = 0; state >= 0; state--) {
    next[state] = (next[state] + carried) / total + LEAST_CHANCE;
    carried = (carried + message[state] * likelihood[state]) * slip;
  }
  return next;
}
