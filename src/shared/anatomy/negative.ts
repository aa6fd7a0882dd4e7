import type { Picture } from '../picture.ts';
import { QUIET_AIR, textureOfAir } from './air.ts';
import { findBreast } from './breast.ts';
import { judgeSilhouette } from './silhouette.ts';

/** Smaller pictures are patches, not whole mammograms. */
const LEAST_ROWS = 200;
/** A negative's air is bright, and covers twice this share of it or more. */
const LEAST_BRIGHT_SHARE = 0.15;
const SAMPLE_EVERY = 61;

/** Whether a picture is a mammogram saved with its air white, which no tag of a PNG or TIFF tells. */
export function isNegative(picture: Picture): boolean {
  if (picture.height < LEAST_ROWS || brightShare(picture) < LEAST_BRIGHT_SHARE) return false;
  const asSaved = textureAroundBreast(picture);
  if (asSaved < QUIET_AIR / 3) return false;
  const inverted = textureAroundBreast({ ...picture, pixels: picture.pixels.map((level) => 255 - level) });
  return inverted < Math.min(asSaved, QUIET_AIR);
}

/** The share of pixels in the top quarter of the picture's range. */
function brightShare({ pixels }: Picture): number {
  const sample = new Uint8Array(pixels.length / SAMPLE_EVERY).map((_, i) => pixels[i * SAMPLE_EVERY]).sort();
  const bright = (sample[0] + 3 * sample[sample.length - 1]) / 4;
  return 1 - sample.findIndex((level) => level >= bright) / sample.length;
}

function textureAroundBreast(picture: Picture): number {
  const preview = { ...picture, source: { width: picture.width, height: picture.height } };
  const breast = findBreast(preview);
  return judgeSilhouette(preview, breast).isBreast ? textureOfAir(picture, breast.mask) : Infinity;
}
