import type { Preview } from '../picture.ts';
import { mean, sum } from '../statistics.ts';
import type { Breast } from './breast.ts';
import { cropToBreast, profileOf } from './crop.ts';

const SIZE = { width: 20, height: 30 };

export interface Silhouette {
  /** False for a blank, noise, a slice through a body, or tissue that fills the frame as in a spot view. */
  isBreast: boolean;
  /** A typical breast, leaving no doubt. */
  isClear: boolean;
}

/** Judges whether what was found is shaped like a whole breast. */
export function judgeSilhouette({ source }: Preview, breast: Breast): Silhouette {
  const mask = cropToBreast(breast.mask, source, breast, SIZE);
  const depths = profileOf(mask);
  const [top, deepest, bottom] = [depths[0], Math.max(...depths), depths.at(-1)!];
  const [height, depth] = [breast.box.bottom - breast.box.top, breast.box.right - breast.box.left];
  const travel = sum(depths.slice(1).map((each, row) => Math.abs(each - depths[row])));

  const wallContact = mean(depths.map((_, row) => mask.pixels[row * SIZE.width] / 255));
  const waviness = travel - (2 * deepest - top - bottom);
  const bulge = mean(depths.slice(SIZE.height / 3, 0.8 * SIZE.height)) - (top + bottom) / 2;

  // A large breast runs off the bottom of the detector, and a small one is deepest at the axilla.
  const isRounded = mean(depths) > 0.55 && Math.min(top, bottom) < 0.9 * deepest && waviness < 1;
  const isUpright = height > 0.3 * source.height && height > 0.9 * depth && height >= SIZE.height;
  const isBreast = wallContact > 0.7 && isRounded && isUpright;
  const isTypical = wallContact > 0.85 && bulge > 0.25 && bottom < 0.8 * deepest && height > 1.2 * depth;
  return { isBreast, isClear: isBreast && isTypical };
}
