import type { Breast } from './breast.ts';
import type { ChestWall } from '../contract/outline.ts';

/**
 * The one transform between an image and the models. In the frame, `depth` runs from 0 at the chest wall to 1 at the
 * front of the breast, whichever way the image faces, and `height` from 0 at the breast's top to 1 at its bottom.
 */
export interface Frame {
  chestWall: ChestWall;
  chestWallX: number;
  /** Source pixels in a unit of depth; negative when the chest wall is on the right. */
  reach: number;
  top: number;
  span: number;
}

export function frameOf({ chestWall, box }: Pick<Breast, 'chestWall' | 'box'>): Frame {
  const reach = chestWall === 'left' ? box.right - box.left : box.left - box.right;
  return { chestWall, chestWallX: box[chestWall], reach, top: box.top, span: box.bottom - box.top };
}

export const xAt = (frame: Frame, depth: number): number => frame.chestWallX + depth * frame.reach;
export const yAt = (frame: Frame, height: number): number => frame.top + height * frame.span;
export const depthOf = (frame: Frame, x: number): number => (x - frame.chestWallX) / frame.reach;
export const heightOf = (frame: Frame, y: number): number => (y - frame.top) / frame.span;
