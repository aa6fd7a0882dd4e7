import type { Warp } from '../../grid/square.ts';
import type { Random } from '../random.ts';

/** One of the eight flips and quarter turns, which blur nothing. */
export function randomFlip(random: Random): Warp {
  const [across, down, turns] = [random.pick([-1, 1]), random.pick([-1, 1]), random.chance(0.5)];
  return (x, y) => ({ x: across * (turns ? y : x), y: down * (turns ? x : y) });
}

/** Any turn, with a stretch, a shift and a bend whose size follows `variety`, from 0 to 1. */
export function randomWarp(variety: number, random: Random): Warp {
  const either = (most: number): number => variety * random.uniform(-most, most);
  const [angle, scale] = [random.uniform(0, 2 * Math.PI), Math.exp(either(0.25))];
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  const [across, down] = [random.pick([-1, 1]) * Math.exp(either(0.2)), Math.exp(either(0.2))];
  const [shiftX, shiftY, bendX, bendY] = [either(0.12), either(0.12), either(0.2), either(0.2)];
  return (x, y) => ({
    x: across * (cos * x - sin * y) + shiftX + bendX * y * y,
    y: down * (sin * x + cos * y) + shiftY + bendY * x * x,
  });
}
