import { columnAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Point } from '#shared/picture.ts';
import { argmax, clamp } from '#shared/statistics.ts';
import { withoutPin, withPin, withWall } from './desk/corrections.ts';
import { currentDesk, edit, updateDesk } from './desk/desk.ts';
import { wallOf } from './desk/drafts.ts';
import { useHand } from './preferences.ts';
import { mayDraw } from './press.ts';

/** As shares of the image's height: about half a millimetre, and five. */
const FINE_STEP = 1 / 500;
const COARSE_STEP = 1 / 50;

/** What an arrow key does with the tool in hand. `direction` is in the source image. */
export function nudge(direction: Point): void {
  const desk = currentDesk();
  if (!mayDraw(desk)) return;
  const { draft, shown } = desk;
  const { width, height } = shown.facts;
  const { tool } = useHand.getState();
  const [fine, coarse] = [FINE_STEP * height, COARSE_STEP * height];
  useHand.setState({ overlaysHidden: false });

  if (tool === 'nipple') {
    const { x, y } = draft.nipple ?? { x: width / 2, y: height / 2 };
    const nipple = {
      x: clamp(x + 2 * fine * direction.x, 0, width),
      y: clamp(y + 2 * fine * direction.y, 0, height),
    };
    return edit(() => ({ ...draft, nipple }), 'nipple');
  }
  const { chestWallX } = wallOf(draft, desk.landmarks)!;
  if (tool === 'wall') {
    const otherSide = chestWallX < width / 2 ? width : 0;
    const x = direction.y === 0 ? clamp(chestWallX + fine * direction.x, 0, width) : otherSide;
    return edit(() => withWall(draft, desk, x), 'wall');
  }
  const tip = visibleEdge(draft.outline).at(-1);
  if (!tip || tool === 'tip') {
    const y = tip ? tip.y + (coarse / 2) * direction.y : height / 2;
    return edit(() => withPin(draft, desk, { x: chestWallX, y }), 'tip');
  }
  const marker = clamp((desk.marker ?? tip.y / 2) + coarse * direction.y, draft.outline.y[0], tip.y);
  updateDesk({ marker });
  if (direction.x === 0) return;
  const pin = { x: columnAt(draft.outline, marker) + fine * direction.x, y: marker };
  edit(() => withPin(draft, desk, pin), `pin at ${marker}`);
}

/** Removes the pin nearest to the marker, which starts on the last one placed; with no marker, the top one. */
export function removeMarkedPin(): void {
  edit((draft, desk) => {
    const nearest = argmax(draft.pins.map(({ y }) => -Math.abs(y - (desk.marker ?? 0))));
    return withoutPin(draft, desk, draft.pins[nearest]);
  });
}
