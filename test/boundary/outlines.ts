import * as fc from 'fast-check';
import type { Band, Outline } from '#shared/contract/outline.ts';
import type { Picture } from '#shared/picture.ts';
import { range } from '#shared/statistics.ts';

export const SIZE = { width: 300, height: 400 };

/** A straight muscle against a chest wall on the left, continued behind the wall as a prediction is. */
export function wedge(width: number, length: number, chestWallX = 0, bulge = 0): Outline {
  const y = range(0, 101).map((i) => (i * SIZE.height) / 100);
  const x = y.map(
    (row) => chestWallX + (1 - row / length) * (width + (4 * bulge * Math.min(row, length)) / length),
  );
  return { chestWall: 'left', chestWallX, y, x };
}

export const NO_MUSCLE: Outline = { chestWall: 'left', chestWallX: 0, y: [], x: [] };

export function mirrorOutline({ chestWall, chestWallX, x, y }: Outline): Outline {
  return {
    chestWall: chestWall === 'left' ? 'right' : 'left',
    chestWallX: SIZE.width - chestWallX,
    y,
    x: x.map((column) => SIZE.width - column),
  };
}

export function bandAround({ chestWall, x }: Outline, half: number): Band {
  const step = chestWall === 'left' ? half : -half;
  return { bandNear: x.map((column) => column - step), bandFar: x.map((column) => column + step) };
}

const between = (min: number, max: number) => fc.integer({ min: min * 97, max: max * 97 }).map((n) => n / 97);

export const leftMuscles = (walls: fc.Arbitrary<number> = fc.constant(0)) =>
  fc.tuple(between(40, 110), between(100, 380), walls, between(-8, 8)).map((shape) => wedge(...shape));

/** Either side, with the chest wall at the image's edge or, as on film, far inside it. */
export const muscles = fc
  .tuple(leftMuscles(fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 170 }))), fc.boolean())
  .map(([outline, isRight]) => (isRight ? mirrorOutline(outline) : outline));

export function areaOf({ pixels }: Picture) {
  return pixels.reduce((area, level) => area + level / 255, 0);
}

export function diceOf(a: Picture, b: Picture) {
  const both = { ...a, pixels: a.pixels.map((level, i) => level & b.pixels[i]) };
  return (2 * areaOf(both)) / (areaOf(a) + areaOf(b));
}
