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
  if (picture.height < LEAST_ROWS || !isOftenBright(picture.pixels)) return false;
  const asSaved = textureAroundBreast(picture);
  if (asSaved < QUIET_AIR / 3) return false;
  const inverted = textureAroundBreast({ ...picture, pixels: picture.pixels.map((level) => 255 - level) });
  return inverted < Math.min(asSaved, QUIET_AIR);
}

/** Whether enough levels lie in the top quarter of their range. It is quick, and rules out most pictures. */
export function isOftenBright(levels: Uint8Array | Uint16Array): boolean {
  let [black, white, bright] = [Infinity, 0, 0];
  for (let i = 0; i < levels.length; i += SAMPLE_EVERY) {
    black = Math.min(black, levels[i]);
    white = Math.max(white, levels[i]);
  }
  for (let i = 0; i < levels.length; i += SAMPLE_EVERY) if (4 * levels[i] >= black + 3 * white) bright++;
  return bright * SAMPLE_EVERY >= LEAST_BRIGHT_SHARE * levels.length;
}

function textureAroundBreast(picture: Picture): number {
  const preview = { ...picture, source: { width: picture.width, height: picture.height } };
  const breast = findBreast(preview);
  return judgeSilhouette(preview, breast).isBreast ? textureOfAir(breast) : Infinity;
}
