import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** How much the edge is expected to turn from one row to the next, as a variance of depth. */
const TURN_VARIANCE = 2e-6;
const SECOND_DIFFERENCE = [1, -2, 1];

/** Whittaker's smoother: sure rows stay where they are, and unsure ones follow their neighbours. */
export function smoothed(depths: number[], variances: number[]): number[] {
  const weights = variances.map((variance) => TURN_VARIANCE / variance);
  const system = Matrix.diag(weights);
  for (let row = 0; row + 2 < depths.length; row++) {
    SECOND_DIFFERENCE.forEach((a, i) =>
      SECOND_DIFFERENCE.forEach((b, j) => system.set(row + i, row + j, system.get(row + i, row + j) + a * b)),
    );
  }
  const weighted = Matrix.columnVector(depths.map((depth, row) => depth * weights[row]));
  return new CholeskyDecomposition(system).solve(weighted).to1DArray();
}
