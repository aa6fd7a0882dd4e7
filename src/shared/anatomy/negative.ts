import type { Picture } from '../picture.ts';
import { QUIET_AIR, textureOfAir } from './air.ts';
import { findBreast } from './breast.ts';
import { judgeSilhouette } from './silhouette.ts';

/** Smaller pictures are patches, not whole mammograms. */
const LEAST_ROWS = 200;

/** Whether a picture is a mammogram saved with its air white, which no tag of a PNG or TIFF tells. */
export function isNegative(picture: Picture): boolean {
  if (picture.height < LEAST_ROWS) return false;
  const asSaved = textureAroundBreast(picture);
  if (asSaved < QUIET_AIR / 3) return false;
  const inverted = textureAroundBreast({ ...picture, pixels: picture.pixels.map((level) => 255 - level) });
  return inverted < Math.min(asSaved, QUIET_AIR);
}

function textureAroundBreast(picture: Picture): number {
  const preview = { ...picture, source: { width: picture.width, height: picture.height } };
  const breast = findBreast(preview);
  return judgeSilhouette(preview, breast).isBreast ? textureOfAir(picture, breast.mask) : Infinity;
}
