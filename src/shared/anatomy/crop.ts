import type { Picture, Preview, Size } from '../picture.ts';
import { range, sum } from '../statistics.ts';
import type { Breast } from './breast.ts';
import { mirror, scaleBox, shrink } from './grid.ts';

/** The breast's box of any picture over the whole image, at `size`, with the chest wall on the left. */
export function cropToBreast(
  picture: Picture,
  source: Preview['source'],
  breast: Breast,
  size: Size,
): Picture {
  const crop = shrink(picture, size, scaleBox(breast.box, source, picture));
  return breast.chestWall === 'left' ? crop : mirror(crop);
}

/** Each row's depth of breast in a cropped mask, as a share of the crop's width. */
export function profileOf({ width, height, pixels }: Picture): number[] {
  return range(0, height).map((y) => sum(pixels.subarray(y * width, (y + 1) * width)) / 255 / width);
}
