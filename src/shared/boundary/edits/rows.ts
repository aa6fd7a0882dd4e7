import type { Outline } from '../../contract/outline.ts';
import { range } from '../../statistics.ts';
import { visibleEdge } from '../edge.ts';
import { depthOf, type Wall } from './depth.ts';
import { straightEdge } from './freehand.ts';

/** About a millimetre apart on a mammogram. */
const ROWS = 256;
/** In pixels: what rounding may leave of a tip's depth. */
const ON_THE_WALL = 1e-6;

/** Rows to draw on, from the top of an image to its bottom, with no muscle yet. */
export function blankOutline({ chestWall, chestWallX }: Wall, height: number): Outline {
  const y = range(0, ROWS + 1).map((row) => (row * height) / ROWS);
  return { chestWall, chestWallX, y, x: y.map(() => chestWallX) };
}

/** An outline that stops at its tip, as one traced from a mask does, with rows below it for the tip to move to. */
export function continuedDown(outline: Outline, height: number): Outline {
  const tip = { x: outline.x[outline.x.length - 1], y: outline.y[outline.y.length - 1] };
  if (Math.abs(depthOf(outline, tip.x)) > ON_THE_WALL) return outline;
  const blank = blankOutline(outline, height);
  const below = straightEdge({ ...blank, y: blank.y.filter((y) => y > tip.y) }, tip);
  return { ...outline, y: [...outline.y, ...below.y], x: [...outline.x, ...below.x] };
}

/** The same edge against a chest wall in another column, continued from its tip to meet it. */
export function withWallAt(outline: Outline, chestWallX: number): Outline {
  const tip = visibleEdge(outline).at(-1)!;
  const below = straightEdge({ ...outline, chestWallX }, tip);
  return { ...below, x: outline.x.map((x, row) => (outline.y[row] < tip.y ? x : below.x[row])) };
}
