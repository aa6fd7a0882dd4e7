import type { Outline } from '../../contract/outline.ts';
import { forwardOf } from '../curve.ts';

export type Wall = Pick<Outline, 'chestWall' | 'chestWallX'>;

/** How far a column lies in front of the chest wall; negative behind it. */
export function depthOf(wall: Wall, x: number): number {
  return forwardOf(wall) * (x - wall.chestWallX);
}

export function columnAtDepth(wall: Wall, depth: number): number {
  return wall.chestWallX + forwardOf(wall) * depth;
}
