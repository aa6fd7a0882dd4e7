import type { Band, Outline } from '../../contract/outline.ts';
import type { Point } from '../../picture.ts';

/** The model's errors on two rows this share of the rows apart are correlated by 1/e. */
const ERROR_LENGTH = 0.12;
/** Where pins moved the line a long way the model was lost, so this share of the move is added to its margin. */
const DOUBT_OF_MOVE = 0.5;

/**
 * The model's band, carried along with a corrected outline on the same rows. It closes on each pin and opens with
 * the distance from it, as the variance of a correlated error does once some of it has been seen.
 */
export function bandAround(proposal: Outline & Band, x: number[], unpinnedX: number[], pins: Point[]): Band {
  const { y } = proposal;
  const length = ERROR_LENGTH * (y[y.length - 1] - y[0]);
  const edge = (columns: number[]): number[] =>
    columns.map((column, row) => {
      const unexplained = pins.reduce(
        (share, pin) => share * -Math.expm1(-2 * ((y[row] - pin.y) / length) ** 2),
        1,
      );
      const margin = column - proposal.x[row];
      const widened = Math.hypot(margin, DOUBT_OF_MOVE * (x[row] - unpinnedX[row]));
      return x[row] + Math.sign(margin) * widened * Math.sqrt(unexplained);
    });
  return { bandNear: edge(proposal.bandNear), bandFar: edge(proposal.bandFar) };
}
