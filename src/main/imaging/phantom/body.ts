import type { Point } from '#shared/picture.ts';
import { ramp, type Random } from './texture.ts';

// Lengths are in millimetres, with the chest wall at x = 0 and y running down.

/** What a patient's two breasts have in common. */
export interface Build {
  /** From the chest wall to the nipple. */
  depth: number;
  height: number;
  /** The share of the breast that is gland, and how bright its fat is shown; both from 0 to 1. */
  density: number;
  fat: number;
}

export interface Muscle {
  length: number;
  /** How much brighter than the fat it is, from 0 to 1. */
  contrast: number;
  /** The column of its edge at a row; negative below the tip. */
  edgeAt: (y: number) => number;
}

export interface Body extends Build {
  nipple: Point;
  /** The column of the skin at a row. */
  skinAt: (y: number) => number;
  muscle: Muscle | null;
}

const between = (random: Random, least: number, most: number): number => least + (most - least) * random();

export function randomBuild(random: Random): Build {
  return {
    depth: between(random, 95, 145),
    height: between(random, 205, 245),
    density: between(random, 0.25, 0.9),
    fat: between(random, 0.2, 0.42),
  };
}

/** 1 at the middle of a dome and 0 at its foot, which is one unit away. */
const dome = (t: number, fullness: number): number => Math.max(1 - Math.abs(t) ** fullness, 0) ** (1 / 2);

export function obliqueBody(build: Build, random: Random): Body {
  const depth = build.depth * between(random, 0.96, 1.04);
  const fold = build.height * between(random, 0.97, 1.03);
  const nipple = { x: depth, y: fold * between(random, 0.66, 0.72) };
  const width = depth * between(random, 0.3, 0.46);
  const length = nipple.y * between(random, 0.7, 1.02);
  const bulge = between(random, -0.1, 0.3);
  const axilla = width + between(random, 16, 26);
  return {
    ...build,
    nipple,
    skinAt(y) {
      if (y < nipple.y) return axilla + (depth - axilla) * ramp(y, 0, nipple.y) ** 1.15;
      const abdomen = 11 * ramp(y, fold - 30, fold - 10) * (1 - ramp(y, fold + 10, fold + 45));
      return Math.max(depth * dome((y - nipple.y) / (fold - nipple.y), 2.3), abdomen);
    },
    muscle: {
      length,
      contrast: between(random, 0.14, 0.26),
      edgeAt: (y) => width * (1 - y / length) * (1 + (bulge * y) / length),
    },
  };
}

export function craniocaudalBody(build: Build, random: Random, detectorHeight: number): Body {
  const nipple = {
    x: build.depth * between(random, 0.88, 0.96),
    y: detectorHeight * between(random, 0.47, 0.53),
  };
  const skinAt = (y: number): number => nipple.x * dome((y - nipple.y) / (0.46 * build.height), 1.9) ** 1.3;
  return { ...build, nipple, skinAt, muscle: null };
}
