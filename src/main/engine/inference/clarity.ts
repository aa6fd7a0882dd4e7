// How plainly a picture shows an edge. Training blurs and sharpens at random, so the network cannot tell this itself.
import { type Crop, CROP_WHITE } from '#shared/anatomy/framed-crop.ts';
import { mean, range } from '#shared/statistics.ts';
import { sampleAt } from '../grid/plane.ts';

/** A window of depths and heights that lies inside any breast. */
const MIDDLE = { near: 0.12, far: 0.5, top: 0.34, bottom: 0.68 };
const COARSE_PIXELS = 8;

/** The tissue's finest detail over its coarser detail: about 0.27 on a digital image and 0.09 on film. */
export function sharpnessOf({ width, height, values }: Crop): number {
  const bend = (at: number, step: number): number =>
    Math.abs(2 * values[at] - values[at - step] - values[at + step]);
  let [fine, coarse] = [0, 1];
  for (let y = Math.round(MIDDLE.top * height); y < MIDDLE.bottom * height; y++) {
    for (let x = Math.round(MIDDLE.near * width); x < MIDDLE.far * width; x++) {
      fine += bend(y * width + x, 1);
      coarse += bend(y * width + x, COARSE_PIXELS);
    }
  }
  return fine / coarse;
}

/** In the crop's pixels: how far either side of the line to look, and at which rows about each of its own. */
const [ASIDE, ALONG] = [1.5, [-1.5, -0.5, 0.5, 1.5]];

/** How much brighter it is just behind the line than just in front of it, at each of its evenly spaced rows. */
export function stepsAcross(crop: Crop, depths: number[]): number[] {
  const pixelsPerRow = crop.height / depths.length;
  return range(0, depths.length).map((row) => {
    const [above, below] = [depths[row - 1] ?? depths[row], depths[row + 1] ?? depths[row]];
    const slope = (below - above) / (2 * pixelsPerRow);
    const steps = ALONG.map((down) => {
      const x = Math.max(0, depths[row] + slope * down) * crop.width - 0.5;
      const y = (row + 0.5) * pixelsPerRow + down - 0.5;
      return sampleAt(crop, x - ASIDE, y) - sampleAt(crop, x + ASIDE, y);
    });
    return mean(steps) / CROP_WHITE;
  });
}
