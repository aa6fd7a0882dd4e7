import type { Picture, Size } from '../picture.ts';
import type { Levels } from './stored-image.ts';

/** `size` divided by the smallest whole number that brings it within `maxSize`. */
function sizeWithin({ width, height }: Size, maxSize: number): Size {
  const factor = Math.max(1, Math.ceil(Math.max(width, height) / maxSize));
  return { width: Math.ceil(width / factor), height: Math.ceil(height / factor) };
}

function edgesOf(count: number, parts: number): Int32Array {
  return Int32Array.from({ length: parts + 1 }, (_, i) => Math.round((i * count) / parts));
}

// The loops over a row are functions of their own, so that they are compiled early in the first image.
function addRow(row: Uint8Array | Uint16Array, sums: Uint32Array): void {
  for (let x = 0, width = sums.length; x < width; x++) sums[x] += row[x];
}

function averageRow(
  sums: Uint32Array,
  columns: Int32Array,
  rows: number,
  to: Uint8Array | Uint16Array,
): void {
  for (let x = 0, width = to.length; x < width; x++) {
    const first = columns[x];
    const past = columns[x + 1];
    let sum = 0;
    for (let column = first; column < past; column++) sum += sums[column];
    to[x] = sum / (rows * (past - first)) + 0.5;
  }
}

/** Fills `to` with the means of the blocks of `from` that its pixels cover. */
function averageBlocks<Values extends Uint8Array | Uint16Array>(
  from: Values,
  { width, height }: Size,
  to: Values,
  reduced: Size,
): Values {
  const [columns, rows] = [edgesOf(width, reduced.width), edgesOf(height, reduced.height)];
  const sums = new Uint32Array(width);
  for (let y = 0; y < reduced.height; y++) {
    sums.fill(0);
    for (let row = rows[y]; row < rows[y + 1]; row++) addRow(from.subarray(row * width), sums);
    averageRow(sums, columns, rows[y + 1] - rows[y], to.subarray(y * reduced.width, (y + 1) * reduced.width));
  }
  return to;
}

export function reduceLevels(image: Levels, maxSize: number): Levels {
  const size = sizeWithin(image, maxSize);
  if (size.width === image.width && size.height === image.height) return { ...size, levels: image.levels };
  return {
    ...size,
    levels: averageBlocks(image.levels, image, new Uint16Array(size.width * size.height), size),
  };
}

export function reducePicture(picture: Picture, maxSize: number): Picture {
  const size = sizeWithin(picture, maxSize);
  if (size.width === picture.width && size.height === picture.height)
    return { ...size, pixels: picture.pixels };
  return {
    ...size,
    pixels: averageBlocks(picture.pixels, picture, new Uint8Array(size.width * size.height), size),
  };
}
