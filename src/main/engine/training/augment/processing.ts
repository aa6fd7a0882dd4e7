// What vendors' processing, films and doses do to one breast. Each step changes a plane in place.
import { clamp } from '#shared/statistics.ts';
import { boxBlur, mapTones, type Plane, planeOf, sampleAt } from '../../grid/plane.ts';
import type { Random } from '../random.ts';

/** A smooth random field, with a value between −1 and 1 every `cell` pixels. */
function field({ width, height }: Plane, cell: number, random: Random): Float32Array {
  const coarse = planeOf({ width: Math.ceil(width / cell) + 2, height: Math.ceil(height / cell) + 2 });
  coarse.values.forEach((_, i) => (coarse.values[i] = random.uniform(-1, 1)));
  const values = new Float32Array(width * height);
  const [left, top] = [random.uniform(), random.uniform()];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) values[y * width + x] = sampleAt(coarse, left + x / cell, top + y / cell);
  }
  return values;
}

const TONE_KNOTS = 6;

/** A random ascending curve from black to white, on top of a gamma. */
export function bendTones(plane: Plane, random: Random): void {
  const knots = [0];
  for (let i = 0; i < TONE_KNOTS; i++) knots.push(knots[i] + Math.exp(0.35 * random.normal()));
  const gamma = Math.exp(random.uniform(-0.6, 0.6));
  mapTones(plane, (level) => {
    const position = level ** gamma * TONE_KNOTS;
    const knot = Math.min(TONE_KNOTS - 1, Math.floor(position));
    return (knots[knot] + (position - knot) * (knots[knot + 1] - knots[knot])) / knots[TONE_KNOTS];
  });
}

/** Unsharp masking; a negative amount blurs. */
function sharpen(plane: Plane, radius: number, amount: number): void {
  const blurred = boxBlur(plane, radius).values;
  const { values } = plane;
  for (let i = 0; i < values.length; i++) values[i] += amount * (values[i] - blurred[i]);
}

/** Scales tissue by a random field and leaves air dark. */
function mottle(plane: Plane, cell: number, amount: number, random: Random): void {
  const pattern = field(plane, cell, random);
  const { values } = plane;
  for (let i = 0; i < values.length; i++) values[i] += amount * pattern[i] * Math.min(values[i], 0.5);
}

/** Flattens the fall in brightness towards the skin, as thickness equalisation does. */
function equalise(plane: Plane, strength: number): void {
  const around = boxBlur(plane, 20).values;
  const { values } = plane;
  for (let i = 0; i < values.length; i++) values[i] *= 1 - strength + (strength * 0.7) / (around[i] + 0.15);
}

export function addNoise({ values }: Plane, amount: number, random: Random): void {
  for (let i = 0; i < values.length; i++) values[i] += amount * (random.uniform() - 0.5);
}

/** Restores the brightest level, as cropping would have, give or take; the lower end clips like a narrow window. */
function expose({ values }: Plane, random: Random): void {
  const sample = new Float32Array(values.length >> 5).map((_, i) => values[i * 31]).sort();
  const white = Math.max(0.1, sample[Math.floor(0.996 * sample.length)]);
  const gain = random.uniform(0.85, 1.15) / white;
  const ceiling = random.chance(0.1) ? random.uniform(0.85, 1) : 1.3;
  for (let i = 0; i < values.length; i++) values[i] = clamp(values[i] * gain, 0, ceiling);
}

export function processDifferently(plane: Plane, random: Random): void {
  if (random.chance(0.3)) equalise(plane, random.uniform(0.2, 0.9));
  if (random.chance(0.5)) sharpen(plane, Math.round(random.uniform(4, 14)), random.uniform(-0.4, 1.2));
  if (random.chance(0.5)) sharpen(plane, Math.round(random.uniform(1, 3)), random.uniform(-0.8, 1.6));
  if (random.chance(0.6)) mottle(plane, random.uniform(30, 90), random.uniform(0, 0.45), random);
  if (random.chance(0.4)) mottle(plane, random.uniform(2, 10), random.uniform(0, 0.12), random);
  if (random.chance(0.85)) bendTones(plane, random);
  if (random.chance(0.3)) addNoise(plane, random.uniform(0, 0.08), random);
  expose(plane, random);
}
