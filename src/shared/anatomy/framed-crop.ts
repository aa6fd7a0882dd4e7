import type { Picture, Preview, Size } from '../picture.ts';
import { clamp, quantile } from '../statistics.ts';
import { findBreast } from './breast.ts';
import { type Frame, frameOf, xAt, yAt } from './frame.ts';

/** The breast in its frame, with its tissue spread over the same levels whatever the vendor's display. */
export interface Crop extends Size {
  values: Uint16Array;
}

/** The stored value of the tissue's brightest percentiles, which leaves room above them. */
export const CROP_WHITE = 50_000;

/** Finer than any model's grid, so that resampling a crop neither blurs nor aliases much. */
const CROP_SIZE: Size = { width: 256, height: 384 };
const [DARK_SHARE, BRIGHT_SHARE] = [0.03, 0.995];
/** Where the dark percentile lands, which keeps the skin line above black. */
const DARK_LEVEL = 0.1;

interface Levels extends Size {
  values: Float32Array;
}

interface Windows {
  starts: Float64Array;
  length: number;
}

/** `count` equal parts from `start` to `end`, which may descend. */
function windowsOver(start: number, end: number, count: number): Windows {
  const step = (end - start) / count;
  // A window of at least one pixel interpolates where the crop is finer than the picture.
  const length = Math.max(1, Math.abs(step));
  return { starts: new Float64Array(count).map((_, i) => start + (i + 0.5) * step - length / 2), length };
}

// The loops over a row are functions of their own, so that they are compiled early in the first image.
function addRow(pixels: Uint8Array, first: number, weight: number, row: Float32Array): void {
  for (let x = 0, width = row.length; x < width; x++) row[x] += weight * pixels[first + x];
}

/** Each window's mean is a difference of running totals. Past its ends, the row repeats them. */
function averageAlong(
  row: Float32Array,
  totals: Float64Array,
  { starts, length }: Windows,
  to: Float32Array,
): void {
  for (let x = 1; x < row.length; x++) totals[x] = totals[x - 1] + row[x - 1];
  const totalTo = (at: number): number => {
    const x = at < 0 ? 0 : at >= row.length ? row.length - 1 : at | 0;
    return totals[x] + (at - x) * row[x];
  };
  for (let i = 0; i < starts.length; i++) to[i] = (totalTo(starts[i] + length) - totalTo(starts[i])) / length;
}

function inFrame({ width, height, pixels }: Picture, source: Size, frame: Frame, size: Size): Levels {
  const [top, bottom] = [0, 1].map((at) => (yAt(frame, at) * height) / source.height);
  const [wall, front] = [0, 1].map((at) => (xAt(frame, at) * width) / source.width);
  const left = Math.max(0, Math.floor(Math.min(wall, front)) - 1);
  const row = new Float32Array(Math.min(width, Math.ceil(Math.max(wall, front)) + 1) - left);
  const totals = new Float64Array(row.length);
  const across = windowsOver(wall - left, front - left, size.width);
  const { starts, length } = windowsOver(top, bottom, size.height);
  const values = new Float32Array(size.width * size.height);
  starts.forEach((from, part) => {
    row.fill(0);
    for (let y = Math.floor(from); y < from + length; y++) {
      const weight = (Math.min(y + 1, from + length) - Math.max(y, from)) / length;
      addRow(pixels, clamp(y, 0, height - 1) * width + left, weight, row);
    }
    averageAlong(row, totals, across, values.subarray(part * size.width));
  });
  return { ...size, values };
}

function tissueLevels(image: Levels, mask: Levels): number[] {
  const levels: number[] = [];
  const stride = image.width / mask.width;
  for (let y = 0; y < mask.height; y++) {
    for (let x = 0; x < mask.width; x++) {
      if (mask.values[y * mask.width + x] > 127) levels.push(image.values[stride * (y * image.width + x)]);
    }
  }
  return levels.length > 0 ? levels : [0, 255];
}

export function cropBreast(preview: Preview, frame: Frame, breastMask: Picture): Crop {
  const image = inFrame(preview, preview.source, frame, CROP_SIZE);
  const coarse = { width: CROP_SIZE.width / 4, height: CROP_SIZE.height / 4 };
  const levels = tissueLevels(image, inFrame(breastMask, preview.source, frame, coarse));
  const dark = quantile(levels, DARK_SHARE);
  const gain = (1 - DARK_LEVEL) / Math.max(1, quantile(levels, BRIGHT_SHARE) - dark);
  const values = new Uint16Array(image.values.length);
  for (let i = 0; i < values.length; i++) {
    values[i] = Math.min(0xffff, Math.max(0, CROP_WHITE * (DARK_LEVEL + gain * (image.values[i] - dark))));
  }
  return { ...CROP_SIZE, values };
}

/** For a picture that is known to be an MLO. */
export function framedCropOf(preview: Preview): { frame: Frame; crop: Crop } {
  const breast = findBreast(preview);
  const frame = frameOf(breast);
  return { frame, crop: cropBreast(preview, frame, breast.mask) };
}
