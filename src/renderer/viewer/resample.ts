import { isPadding } from '#shared/greyscale/display.ts';
import type { Greyscale, Levels, StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Point, Size } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';
import type { Mapping } from './mapping.ts';

/** The part of an image that is on screen, a level to each screen pixel. `x` and `y` are its corner there. */
export type Tile = Levels & Point;

/** Enough for a pyramid, whose pixels are never less than half a screen pixel wide. */
const TAPS = 3;

/** Along one axis, the image pixels under each screen pixel, with the share of it that each covers. */
interface Axis {
  start: number;
  count: number;
  taps: Int32Array;
  weights: Float32Array;
  nearest: Int32Array;
}

function axisOf(origin: number, scale: number, pixels: number, screenPixels: number): Axis {
  const ends = [origin, origin + scale * pixels].map((end) => clamp(Math.round(end), 0, screenPixels));
  const [start, count] = [Math.min(...ends), Math.abs(ends[1] - ends[0])];
  const [taps, weights] = [new Int32Array(count * TAPS), new Float32Array(count * TAPS)];
  const nearest = new Int32Array(count);
  // A box at least one image pixel wide: an area average when shrinking, and linear interpolation when enlarging.
  const width = clamp(1 / Math.abs(scale), 1, TAPS - 1);
  for (let i = 0; i < count; i++) {
    const centre = (start + i + 0.5 - origin) / scale;
    const from = centre - width / 2;
    nearest[i] = clamp(Math.floor(centre), 0, pixels - 1);
    for (let tap = 0; tap < TAPS; tap++) {
      const pixel = Math.floor(from) + tap;
      taps[i * TAPS + tap] = clamp(pixel, 0, pixels - 1);
      weights[i * TAPS + tap] =
        Math.max(0, Math.min(pixel + 1, from + width) - Math.max(pixel, from)) / width;
    }
  }
  return { start, count, taps, weights, nearest };
}

const valueTables = new WeakMap<Greyscale, Float32Array>();

/** Each level as itself, and padding as NaN, which spoils any blend that it has a part in. */
function valuesOf(greyscale: Greyscale): Float32Array {
  if (!valueTables.has(greyscale)) {
    const values = new Float32Array(greyscale.levelCount);
    valueTables.set(
      greyscale,
      values.map((_, level) => (isPadding(greyscale, level + greyscale.offset) ? NaN : level)),
    );
  }
  return valueTables.get(greyscale)!;
}

/** Blends the image rows under screen row `y` into `line`, from column `first` to `last`. */
function blendRows(
  image: StoredImage,
  down: Axis,
  y: number,
  first: number,
  last: number,
  line: Float32Array,
): void {
  const { levels, width } = image;
  const values = valuesOf(image.greyscale);
  const t = y * TAPS;
  const rowA = down.taps[t] * width,
    rowB = down.taps[t + 1] * width,
    rowC = down.taps[t + 2] * width;
  const a = down.weights[t],
    b = down.weights[t + 1],
    c = down.weights[t + 2];
  if (c === 0)
    for (let x = first; x <= last; x++) line[x] = a * values[levels[rowA + x]] + b * values[levels[rowB + x]];
  else
    for (let x = first; x <= last; x++) {
      line[x] = a * values[levels[rowA + x]] + b * values[levels[rowB + x]] + c * values[levels[rowC + x]];
    }
}

function blendColumns(
  line: Float32Array,
  { taps, weights, nearest }: Axis,
  nearestRow: Uint16Array,
  out: Uint16Array,
): void {
  for (let x = 0, t = 0; x < out.length; x++, t += TAPS) {
    const value =
      weights[t] * line[taps[t]] + weights[t + 1] * line[taps[t + 1]] + weights[t + 2] * line[taps[t + 2]];
    out[x] = value >= 0 ? (value + 0.5) | 0 : nearestRow[nearest[x]];
  }
}

/** `mapping` is to the screen's own pixels. Padding is never mixed with tissue, which would give a false grey. */
export function resample(image: StoredImage, mapping: Mapping, screen: Size): Tile {
  const { width, height, source } = image;
  const across = axisOf(mapping.x, (mapping.scaleX * source.width) / width, width, screen.width);
  const down = axisOf(mapping.y, (mapping.scaleY * source.height) / height, height, screen.height);
  const first = across.taps.reduce((least, tap) => Math.min(least, tap), width);
  const last = across.taps.reduce((most, tap) => Math.max(most, tap), 0);

  const levels = new Uint16Array(across.count * down.count);
  const line = new Float32Array(width);
  for (let y = 0; y < down.count; y++) {
    blendRows(image, down, y, first, last, line);
    const out = levels.subarray(y * across.count, (y + 1) * across.count);
    blendColumns(line, across, image.levels.subarray(down.nearest[y] * width), out);
  }
  return { x: across.start, y: down.start, width: across.count, height: down.count, levels };
}
