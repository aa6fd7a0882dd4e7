import type { Breast } from './breast.ts';

/** The most `textureOfAir` of a mammogram. Real ones stay under 0.3; CT and photographs lie near 1. */
export const QUIET_AIR = 0.6;
/** A steeper step between cells is the edge of a label or a border, not texture. */
const STEEPEST_TEXTURE = 6;

/** The texture outside a breast's mask over that inside it. */
export function textureOfAir({ grid: { width, pixels }, mask }: Breast): number {
  const air = { steps: 0, cells: 0 };
  const tissue = { steps: 0, cells: 0 };
  for (let i = width; i < pixels.length; i++) {
    if (pixels[i] === 255) continue; // A burnt-out implant has no texture either.
    const part = mask.pixels[i] ? tissue : air;
    part.steps += Math.min(Math.abs(pixels[i] - pixels[i - width]), STEEPEST_TEXTURE);
    part.cells++;
  }
  return air.cells > 0 && tissue.steps > 0 ? air.steps / air.cells / (tissue.steps / tissue.cells) : Infinity;
}
