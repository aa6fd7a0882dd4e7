import type { Outline } from '../../contract/outline.ts';
import type { Point } from '../../picture.ts';
import { clamp } from '../../statistics.ts';
import { columnAtDepth, depthOf } from '../edits/depth.ts';

/** The rows on either side of a pin. Both take its offset, so the line between them runs through it. */
export function rowsAround(outline: Outline, y: number): [number, number] {
  const below = outline.y.findIndex((rowY) => rowY > y);
  const above = below === -1 ? outline.y.length - 2 : Math.max(below - 1, 0);
  return [above, above + 1];
}

/** A pin on the chest wall is the muscle's lower tip. */
export function isTip(outline: Outline, pin: Point): boolean {
  return depthOf(outline, pin.x) <= 0;
}

/** Moves a click onto the part of the image where an edge can be. */
function pinAt(outline: Outline, click: Point): Point {
  return {
    x: columnAtDepth(outline, Math.max(depthOf(outline, click.x), 0)),
    y: clamp(click.y, outline.y[0], outline.y[outline.y.length - 1]),
  };
}

/** Adds a pin, from top to bottom. The newest wins: pins on its rows go, as do those that contradict it on the tip. */
export function addPin(outline: Outline, pins: Point[], click: Point): Point[] {
  const pin = pinAt(outline, click);
  const [row] = rowsAround(outline, pin.y);
  const apart = pins.filter((other) => Math.abs(rowsAround(outline, other.y)[0] - row) > 1);
  const above = apart.filter((other) => other.y < pin.y && !isTip(outline, other));
  const below = isTip(outline, pin) ? [] : apart.filter((other) => other.y > pin.y);
  return [...above, pin, ...below];
}
