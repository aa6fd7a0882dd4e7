import { boundsOf } from '#shared/anatomy/grid.ts';
import type { Picture } from '#shared/picture.ts';
import { mean, median } from '#shared/statistics.ts';
import { LARGEST_SQUARE } from '../grid/square.ts';
import type { Layout } from '../model/mask-part.ts';
import type { MaskExample } from './example.ts';

/** Crops made around an object, as of lung nodules, have nothing to find in three quarters of their area. */
const CENTRED = { fewestImages: 200, leastShare: 0.99 };
/** An object under this share of the grid needs the finer one. */
const SMALL_OBJECT = 0.004;
const MOST_LOOKED_AT = 2000;

function liesInMiddle(mask: Picture): boolean {
  const { left, top, right, bottom } = boundsOf(mask)!;
  const { width, height } = mask;
  return Math.min(left / width, top / height, 1 - right / width, 1 - bottom / height) >= 0.25;
}

/** The cheapest grid that still shows the objects of a training set. */
export function layoutFor(examples: MaskExample[]): Layout {
  const some = examples.slice(0, MOST_LOOKED_AT);
  const marked = some
    .flatMap(({ masks }) => masks.map(({ mask }) => mask))
    .filter(({ pixels }) => pixels.includes(255));
  const centred =
    examples.length >= CENTRED.fewestImages &&
    mean(marked.map((mask) => Number(liesInMiddle(mask)))) >= CENTRED.leastShare;
  const zoom = centred ? 2 : 1;
  const pixelsAcross = median(some.map(({ picture }) => Math.max(picture.width, picture.height))) / zoom;
  const area = (median(marked.map(({ pixels }) => mean(pixels))) / 255) * zoom ** 2;
  const side = area < SMALL_OBJECT && pixelsAcross > 96 ? 128 : 64;
  const stride = pixelsAcross > 1.5 * side && 2 * side * zoom <= LARGEST_SQUARE ? 2 : 1;
  return { zoom, side, stride };
}
