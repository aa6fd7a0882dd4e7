import type { PointerEvent } from 'react';
import { columnAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { depthOf } from '#shared/boundary/edits/depth.ts';
import type { Draft } from '#shared/contract/label.ts';
import type { Point } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';
import { notify } from '../app/notices.ts';
import { type Mapping, toScreen, toSource } from '../viewer/mapping.ts';
import { type Drag, RIGHT_BUTTON } from '../viewer/use-drag.ts';
import { dragged, withoutPin, withPin, withStroke, withWall } from './desk/corrections.ts';
import { commit, currentDesk, type Desk, edit, isOnDesk, updateDesk } from './desk/desk.ts';
import { wallOf } from './desk/drafts.ts';
import { useHand, usePreferences } from './preferences.ts';

/** In screen pixels: how near is near enough to take hold of something, and how far a click may slip. */
const GRIP = 8;
const SLIP = 3;
/** How far a drag of the line reaches along it, on screen, so that zooming in makes it finer. */
const DRAG_REACH = 90;

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Whether an outline can be drawn now; if not, the reader is told why. */
export function mayDraw({ draft, landmarks }: Desk): boolean {
  const wall = wallOf(draft, landmarks);
  if (draft.finding === 'not-mlo') notify('This is marked as not an MLO. Take that mark off to draw on it.');
  else if (!wall) notify('The chest wall has not been found yet.');
  return draft.finding !== 'not-mlo' && wall !== null;
}

/** Starts what a press on the open case's image does with the tool in hand. */
export function press(at: Point, mapping: Mapping, event: PointerEvent): Drag | undefined {
  const { tool, overlaysHidden } = useHand.getState();
  const desk = currentDesk();
  const { draft, shown } = desk;
  const isNear = (point: Point): boolean => distance(toScreen(mapping, point), at) <= GRIP;
  const pin = draft.finding === 'segmented' && !overlaysHidden ? draft.pins.find(isNear) : undefined;

  if (pin && event.button === RIGHT_BUTTON) {
    edit(() => withoutPin(draft, desk, pin));
    return { move: () => {} };
  }
  if (event.button !== 0 || event.shiftKey || tool === 'pan' || tool === 'window') return undefined;
  const inImage = (place: Point): Point => {
    const { x, y } = toSource(mapping, place);
    return { x: clamp(x, 0, shown.facts.width), y: clamp(y, 0, shown.facts.height) };
  };
  // A click far out in the black is not meant for the image.
  if (distance(toScreen(mapping, inImage(at)), at) > 3 * GRIP || !mayDraw(desk)) return undefined;
  useHand.setState({ overlaysHidden: false });

  if (tool === 'wall') {
    const { x } = inImage(at);
    // Near the image's edge is on it, which is where a digital image has its chest wall.
    const edge = [0, shown.facts.width].find((side) => Math.abs((side - x) * mapping.scaleX) <= GRIP);
    edit(() => withWall(draft, desk, edge ?? x));
    useHand.setState({ tool: 'pin' });
    return { move: () => {} };
  }
  const whileOpen = (action: () => void): void => {
    if (isOnDesk(shown.id)) action();
  };
  const follow = (change: (point: Point) => Partial<Desk>, end: () => void = commit): Drag => ({
    move: (to) => whileOpen(() => updateDesk(change(inImage(to)))),
    end: () => whileOpen(end),
  });
  const fromNow = (drag: Drag): Drag => (drag.move(at), drag);
  const pinning = (point: Point): Partial<Desk> => ({
    draft: withPin(draft, desk, point, pin),
    marker: point.y,
  });

  const nippleShown = usePreferences.getState().layers.nippleLine && !overlaysHidden;
  const movingNipple = follow((nipple) => ({ draft: { ...draft, nipple } }));
  if (tool === 'nipple') return fromNow(movingNipple);
  if (nippleShown && draft.nipple && isNear(draft.nipple)) return onceMoved(at, movingNipple);
  const wall = wallOf(draft, desk.landmarks)!;
  const movingTip = follow(({ y }) => pinning({ x: wall.chestWallX, y }));
  if (tool === 'tip') return fromNow(movingTip);
  if (tool === 'draw') {
    const onWall = (point: Point): Point =>
      depthOf(wall, point.x) * Math.abs(mapping.scaleX) < SLIP ? { ...point, x: wall.chestWallX } : point;
    return fromNow(
      follow(
        (point) => ({ stroke: [...currentDesk().stroke, onWall(point)] }),
        () => endStroke(mapping),
      ),
    );
  }
  if (pin) updateDesk({ marker: pin.y });
  const tip = draft.finding === 'segmented' && visibleEdge(draft.outline).at(-1);
  if (tip && tip.x === wall.chestWallX && isNear(tip)) return onceMoved(at, movingTip);
  const placing = follow(pinning);
  if (pin) return onceMoved(at, placing);
  if (!isOnLine(draft, inImage(at), mapping)) return fromNow(placing);

  // On the line itself, a click is a pin and a drag pulls the line.
  const reach = DRAG_REACH / Math.abs(mapping.scaleY);
  placing.move(at);
  return onceMoved(
    at,
    follow((point) => ({ draft: dragged(draft, desk, point, reach), marker: null })),
  );
}

function isOnLine({ finding, outline }: Draft, point: Point, mapping: Mapping): boolean {
  const edge = finding === 'segmented' ? visibleEdge(outline) : [];
  if (edge.length === 0 || point.y > edge[edge.length - 1].y) return false;
  return Math.abs((columnAt(outline, point.y) - point.x) * mapping.scaleX) <= GRIP;
}

function onceMoved(from: Point, drag: Drag): Drag {
  let hasMoved = false;
  return {
    ...drag,
    move: (to) => {
      hasMoved ||= distance(from, to) > SLIP;
      if (hasMoved) drag.move(to);
    },
  };
}

function endStroke(mapping: Mapping): void {
  const { stroke } = currentDesk();
  updateDesk({ stroke: [] });
  const height = Math.abs((stroke[stroke.length - 1].y - stroke[0].y) * mapping.scaleY);
  if (height > SLIP) edit((draft, desk) => withStroke(draft, desk, stroke));
}
