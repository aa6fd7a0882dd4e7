import type { Picture, Preview, Size } from '#shared/picture.ts';
import { quantile } from '#shared/statistics.ts';
import { type Frame, xAt, yAt } from './frame.ts';
import type { Plane } from './plane.ts';

/** The breast in its frame, with its tissue spread over the same levels whatever the vendor's display. */
export interface Crop extends Size {
  values: Uint16Array;
}

/** The stored value of the tissue's brightest percentiles, which leaves room above them. */
export const CROP_WHITE = 50_000;

/** Twice the finest model's grid, so that resampling a crop neither blurs nor aliases much. */
const CROP_SIZE: Size = { width: 256, height: 384 };
const [DARK_SHARE, BRIGHT_SHARE] = [0.03, 0.995];
/** Where the dark percentile lands, which keeps the skin line above black. */
const DARK_LEVEL = 0.1;

function addRow(row: Uint8Array | Float32Array, weight: number, sums: Float32Array): void {
  for (let x = 0, width = sums.length; x < width; x++) sums[x] += weight * row[x];
}

/** Averages the rows between `start` and `end`, which may descend, into `count` equal parts, and transposes. */
function averageRows(
  { width, height, values }: Size & { values: Uint8Array | Float32Array },
  start: number,
  end: number,
  count: number,
): Plane {
  const [result, sums] = [new Float32Array(width * count), new Float32Array(width)];
  const step = (end - start) / count;
  // A window of at least one row interpolates where the crop is finer than the picture.
  const window = Math.max(1, Math.abs(step));
  for (let part = 0; part < count; part++) {
    const from = start + (part + 0.5) * step - window / 2;
    sums.fill(0);
    for (let row = Math.floor(from); row < from + window; row++) {
      const weight = (Math.min(row + 1, from + window) - Math.max(row, from)) / window;
      addRow(values.subarray(Math.min(height - 1, Math.max(0, row)) * width), weight, sums);
    }
    for (let x = 0; x < width; x++) result[x * count + part] = sums[x];
  }
  return { width: count, height: width, values: result };
}

function inFrame({ width, height, pixels }: Picture, source: Size, frame: Frame, size: Size): Plane {
  const [top, bottom] = [0, 1].map((at) => (yAt(frame, at) * height) / source.height);
  const [wall, front] = [0, 1].map((at) => (xAt(frame, at) * width) / source.width);
  const rows = averageRows({ width, height, values: pixels }, top, bottom, size.height);
  return averageRows(rows, wall, front, size.width);
}

function tissueLevels(image: Plane, mask: Plane): number[] {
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
