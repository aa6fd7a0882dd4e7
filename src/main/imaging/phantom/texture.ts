import type { Point } from '#shared/picture.ts';

export type Random = () => number;

/** A smooth random field between 0 and 1, whose features are about one unit across. */
export type Noise = (x: number, y: number) => number;

const LATTICE = 64;

/** 0 up to `from`, 1 from `to` on, and smooth between. */
export function ramp(value: number, from: number, to: number): number {
  const t = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
}

export function valueNoise(random: Random): Noise {
  const lattice = Float32Array.from({ length: LATTICE * LATTICE }, random);
  const at = (i: number, j: number): number => lattice[(j & (LATTICE - 1)) * LATTICE + (i & (LATTICE - 1))];
  return (x, y) => {
    const i = Math.floor(x);
    const j = Math.floor(y);
    const across = ramp(x, i, i + 1);
    const above = at(i, j) + across * (at(i + 1, j) - at(i, j));
    const below = at(i, j + 1) + across * (at(i + 1, j + 1) - at(i, j + 1));
    return above + ramp(y, j, j + 1) * (below - above);
  };
}

/** Blotches at four scales, each turned so that the lattice does not show. */
export function clouds(noise: Noise, x: number, y: number): number {
  return (
    0.36 * noise(x, y) +
    0.28 * noise(1.7 * x + 1.2 * y, 1.7 * y - 1.2 * x) +
    0.21 * noise(1.6 * x - 4.1 * y, 1.6 * y + 4.1 * x) +
    0.15 * noise(8.2 * x + 3.9 * y, 8.2 * y - 3.9 * x)
  );
}

/** Thin winding lines between 0 and 1 that run towards `focus`, as ducts and ligaments run to the nipple. */
export function strands(noise: Noise, x: number, y: number, focus: Point): number {
  const behind = focus.x + 12 - x;
  const around = Math.atan2(y - focus.y, behind) + 0.12 * noise(x / 11, y / 11);
  const away = Math.sqrt(behind ** 2 + (y - focus.y) ** 2);
  return (1 - Math.abs(2 * noise(26 * around + away / 40, away / 13) - 1)) ** 6;
}
