import type { Size } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';

/** An image of real numbers, row by row. */
export interface Plane extends Size {
  values: Float32Array;
}

export function planeOf({ width, height }: Size): Plane {
  return { width, height, values: new Float32Array(width * height) };
}

/** Averages each column over a window of rows, repeating the end rows, and transposes the result. */
function blurDownAndTranspose({ width, height, values }: Plane, radius: number): Plane {
  const result = planeOf({ width: height, height: width });
  const sums = new Float64Array(width);
  const share = 1 / (2 * radius + 1);
  const rowAt = (y: number): number => Math.min(height - 1, Math.max(0, y)) * width;
  for (let y = -radius; y <= radius; y++) {
    for (let x = 0, row = rowAt(y); x < width; x++) sums[x] += values[row + x];
  }
  for (let y = 0; y < height; y++) {
    const [entering, leaving] = [rowAt(y + radius + 1), rowAt(y - radius)];
    for (let x = 0; x < width; x++) {
      result.values[x * height + y] = sums[x] * share;
      sums[x] += values[entering + x] - values[leaving + x];
    }
  }
  return result;
}

export function boxBlur(plane: Plane, radius: number): Plane {
  return blurDownAndTranspose(blurDownAndTranspose(plane, radius), radius);
}

/** Bilinear, with pixel centres on the integers. Past an edge it repeats the edge. */
export function sampleAt(image: Size & { values: ArrayLike<number> }, x: number, y: number): number {
  const { width, height, values } = image;
  const across = x < 0 ? 0 : x > width - 1.001 ? width - 1.001 : x;
  const down = y < 0 ? 0 : y > height - 1.001 ? height - 1.001 : y;
  const column = across | 0;
  const row = down | 0;
  const at = row * width + column;
  const upper = values[at] + (across - column) * (values[at + 1] - values[at]);
  const lower = values[at + width] + (across - column) * (values[at + width + 1] - values[at + width]);
  return upper + (down - row) * (lower - upper);
}

const [TONE_STEPS, BRIGHTEST] = [256, 1.4];

/** Puts every value through a curve in place, by way of a table. */
export function mapTones({ values }: Plane, toneOf: (level: number) => number): void {
  const curve = new Float32Array(TONE_STEPS * BRIGHTEST + 2).map((_, step) => toneOf(step / TONE_STEPS));
  for (let i = 0; i < values.length; i++) {
    const position = clamp(values[i], 0, BRIGHTEST - 0.01) * TONE_STEPS;
    const step = position | 0;
    values[i] = curve[step] + (position - step) * (curve[step + 1] - curve[step]);
  }
}
