import type { Picture, Size } from '../picture.ts';
import type { Levels } from './stored-image.ts';

/** `size` divided by the smallest whole number that brings it within `maxSize`. */
export function sizeWithin({ width, height }: Size, maxSize: number): Size {
  const factor = Math.max(1, Math.ceil(Math.max(width, height) / maxSize));
  return { width: Math.ceil(width / factor), height: Math.ceil(height / factor) };
}

/** Fills `to` with the means of the blocks of `from` that its pixels cover. */
function averageBlocks(
  from: ArrayLike<number>,
  size: Size,
  to: Uint8Array | Uint16Array,
  reduced: Size,
): void {
  const edges = (count: number, parts: number): Int32Array =>
    Int32Array.from({ length: parts + 1 }, (_, i) => Math.round((i * count) / parts));
  const columns = edges(size.width, reduced.width);
  const rows = edges(size.height, reduced.height);
  const sums = new Uint32Array(size.width);
  for (let y = 0; y < reduced.height; y++) {
    sums.fill(0);
    for (let row = rows[y]; row < rows[y + 1]; row++) {
      for (let x = 0, i = row * size.width; x < sums.length; x++, i++) sums[x] += from[i];
    }
    for (let x = 0; x < reduced.width; x++) {
      let sum = 0;
      for (let column = columns[x]; column < columns[x + 1]; column++) sum += sums[column];
      to[y * reduced.width + x] = sum / ((rows[y + 1] - rows[y]) * (columns[x + 1] - columns[x])) + 0.5;
    }
  }
}

export function reduceLevels(image: Levels, maxSize: number): Levels {
  const size = sizeWithin(image, maxSize);
  if (size.width === image.width && size.height === image.height) return { ...size, levels: image.levels };
  const levels = new Uint16Array(size.width * size.height);
  averageBlocks(image.levels, image, levels, size);
  return { ...size, levels };
}

export function reducePicture(picture: Picture, maxSize: number): Picture {
  const size = sizeWithin(picture, maxSize);
  const pixels = new Uint8Array(size.width * size.height);
  averageBlocks(picture.pixels, picture, pixels, size);
  return { ...size, pixels };
}
