import type { Band, Outline } from '../../contract/outline.ts';
import type { Point } from '../../picture.ts';
import { bendOf } from './bend.ts';
import { isTip } from './place.ts';
import { PIN_TUNING } from './solve.ts';

/** Where pins moved the line a long way the model was lost, so this share of the move is added to its margin. */
const DOUBT_OF_MOVE = 0.5;
/** Once the tip is pinned the muscle ends there and nowhere else, so the band stays on its line's side of the chest wall. */
const SHORT_OF_WALL = 0.9;
/** The line is made to pass through each pin, so the band takes them as exact. */
const EXACT_PINS = { ...PIN_TUNING, slack: 1e-6 };

/** The model's band, carried along with a corrected outline on the same rows, less what the pins have explained. */
export function bandAround(proposal: Outline & Band, x: number[], unpinnedX: number[], pins: Point[]): Band {
  const pinned = pins.map(({ y }) => y);
  const moves = x.map((column, row) => column - unpinnedX[row]);
  const unexplained =
    pins.length > 0 ? bendOf(proposal.y, pinned, moves, EXACT_PINS).unexplained() : x.map(() => 1);
  const hasTip = pins.some((pin) => isTip(proposal, pin));
  const edge = (columns: number[]): number[] =>
    columns.map((column, row) => {
      const margin = column - proposal.x[row];
      const widened = Math.hypot(margin, DOUBT_OF_MOVE * moves[row]);
      const toWall = proposal.chestWallX - x[row];
      const most =
        hasTip && Math.sign(margin) === Math.sign(toWall) ? SHORT_OF_WALL * Math.abs(toWall) : Infinity;
      return x[row] + Math.sign(margin) * Math.min(widened * Math.sqrt(unexplained[row]), most);
    });
  return { bandNear: edge(proposal.bandNear), bandFar: edge(proposal.bandFar) };
}
