import type { Picture, Size } from '../picture.ts';
import { range } from '../statistics.ts';

/** Edges, not pixels: `right` and `bottom` lie just past the last column and row. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function wholeOf({ width, height }: Size): Box {
  return { left: 0, top: 0, right: width, bottom: height };
}

/** The same box on another grid over the same image. */
export function scaleBox(box: Box, from: Size, to: Size): Box {
  const x = (column: number): number => (column * to.width) / from.width;
  const y = (row: number): number => (row * to.height) / from.height;
  return { left: x(box.left), top: y(box.top), right: x(box.right), bottom: y(box.bottom) };
}

/** The first pixel of each of `count` cells and the one past its last, laid out alike from both ends. */
function cellsOver(start: number, end: number, count: number): { firsts: Int32Array; pasts: Int32Array } {
  const [first, past] = [Math.round(start), Math.max(Math.round(end), Math.round(start) + 1)];
  const step = (past - first) / count;
  // A pixel whose centre is on a cell's edge goes to both cells, so that mirroring changes nothing.
  const reach = Math.max(step, 1) / 2 + 1e-6;
  const centres = range(0, count).map((i) => first + (i + 0.5) * step);
  return {
    firsts: Int32Array.from(centres, (centre) => Math.max(first, Math.ceil(centre - reach - 0.5))),
    pasts: Int32Array.from(centres, (centre) => Math.min(past, Math.floor(centre + reach + 0.5))),
  };
}

/** Adds two rows at a time, since this loop is most of the cost of finding a breast. */
function sumRows({ width, pixels }: Picture, first: number, past: number, sums: Int32Array): void {
  const odd = (past - first) % 2;
  if (odd) sums.set(pixels.subarray(first * width, (first + 1) * width));
  else sums.fill(0);
  for (let row = first + odd; row < past; row += 2) {
    const [upper, lower] = [row * width, (row + 1) * width];
    for (let x = 0; x < width; x++) sums[x] += pixels[upper + x] + pixels[lower + x];
  }
}

/** A part of a picture at another size, each cell the mean of the pixels whose centres it holds. */
export function shrink(picture: Picture, { width, height }: Size, part: Box = wholeOf(picture)): Picture {
  const columns = cellsOver(part.left, part.right, width);
  const rows = cellsOver(part.top, part.bottom, height);
  const pixels = new Uint8Array(width * height);
  const sums = new Int32Array(picture.width);
  for (let y = 0; y < height; y++) {
    sumRows(picture, rows.firsts[y], rows.pasts[y], sums);
    for (let x = 0; x < width; x++) {
      let total = 0;
      for (let column = columns.firsts[x]; column < columns.pasts[x]; column++) total += sums[column];
      const count = (columns.pasts[x] - columns.firsts[x]) * (rows.pasts[y] - rows.firsts[y]);
      pixels[y * width + x] = total / count + 0.5;
    }
  }
  return { width, height, pixels };
}

export function mirror({ width, height, pixels }: Picture): Picture {
  const mirrored = Uint8Array.from(pixels);
  for (let row = 0; row < height; row++) mirrored.subarray(row * width, (row + 1) * width).reverse();
  return { width, height, pixels: mirrored };
}

/** How many pixels of a part of a picture have each of the 256 levels. */
export function histogramOf({ width, pixels }: Picture, { left, top, right, bottom }: Box): Uint32Array {
  const counts = new Uint32Array(256);
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) counts[pixels[y * width + x]]++;
  return counts;
}

export function countAbove({ pixels }: Picture, level: number): number {
  let count = 0;
  for (let i = 0; i < pixels.length; i++) if (pixels[i] > level) count++;
  return count;
}

/** The smallest box around a mask's pixels; null when it has none. */
export function boundsOf({ width, height, pixels }: Picture): Box | null {
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    const first = row.indexOf(255);
    if (first < 0) continue;
    box.left = Math.min(box.left, first);
    box.right = Math.max(box.right, row.lastIndexOf(255) + 1);
    box.top = Math.min(box.top, y);
    box.bottom = y + 1;
  }
  return box.bottom > 0 ? box : null;
}
