import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { sum } from '../../statistics.ts';

// A line's error as a Gaussian process down the rows, which a pin observes.

export interface BendTuning {
  /** The lengths over which its short and its long part change, as shares of the outline's height. */
  short: number;
  long: number;
  /** What each pixel of the largest move adds to the short length: a line that is far off is so for a long way. */
  stretch: number;
  /** The long part's variance, and that of a click, over the short part's. The latter keeps close pins from making lobes. */
  longWeight: number;
  slack: number;
}

/** Matérn 3/2, whose curves have no corners. */
function correlation(distance: number): number {
  const scaled = Math.sqrt(3) * Math.abs(distance);
  return (1 + scaled) * Math.exp(-scaled);
}

/** What pins on some rows say of every row. */
export interface Bend {
  /** The likeliest offsets, given those at the pins. */
  through: (offsets: number[]) => number[];
  /** The share of each row's variance that the pins leave. */
  unexplained: () => number[];
}

/** `moves` are how far the pins take the line, in pixels. */
export function bendOf(rows: number[], pinned: number[], moves: number[], tuning: BendTuning): Bend {
  const { stretch, longWeight, slack } = tuning;
  const height = rows[rows.length - 1] - rows[0];
  const short = tuning.short * height + stretch * Math.max(...moves.map(Math.abs));
  const long = tuning.long * height;
  const covariances = (from: number[]): Matrix =>
    new Matrix(
      from.map((a) =>
        pinned.map((b) => correlation((a - b) / short) + longWeight * correlation((a - b) / long)),
      ),
    );
  const ofPins = new CholeskyDecomposition(
    covariances(pinned).add(Matrix.eye(pinned.length, pinned.length, slack)),
  );
  const ofRows = covariances(rows);
  const gains = ofPins.solve(ofRows.transpose()).transpose();
  return {
    through: (offsets) => gains.mmul(Matrix.columnVector(offsets)).to1DArray(),
    unexplained: () =>
      Matrix.mul(gains, ofRows)
        .to2DArray()
        .map((parts) => Math.max(0, 1 - sum(parts) / (1 + longWeight))),
  };
}
