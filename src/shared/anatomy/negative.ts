import type { Picture } from '../picture.ts';
import { sum } from '../statistics.ts';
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
  const counts = new Uint32Array(256);
  for (let i = 0; i < pixels.length; i += SAMPLE_EVERY) counts[pixels[i]]++;
  const [black, white] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
  return sum(counts.subarray((black + 3 * white) / 4)) / sum(counts);
}

function textureAroundBreast(picture: Picture): number {
  const preview = { ...picture, source: { width: picture.width, height: picture.height } };
  const breast = findBreast(preview);
  return judgeSilhouette(preview, breast).isBreast ? textureOfAir(breast) : Infinity;
}
