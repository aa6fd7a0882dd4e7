import type { Size } from '#shared/picture.ts';
import { range } from '#shared/statistics.ts';
import type { Body } from './body.ts';
import { clouds, type Noise, ramp, type Random, strands, valueNoise } from './texture.ts';

export const DETECTOR: Size = { width: 896, height: 1152 };
export const MM_PER_PIXEL = 0.25;
export const BITS = 12;

const NIPPLE_RADIUS = 5;
/** The breast thins over this distance from the skin. */
const RIM = 14;

/** The letters of SYNTHETIC, five dots high. */
const LABEL = [
  '### # # #  # ### # # ### ### # ###',
  '#   # # ## #  #  # # #    #  # #  ',
  '###  #  # ##  #  ### ##   #  # #  ',
  '  #  #  #  #  #  # # #    #  # #  ',
  '###  #  #  #  #  # # ###  #  # ###',
];
const LABEL_DOT = 4;
const LABEL_MARGIN = 32;

/** Gives the distance to the skin, up to `RIM`, from a pixel inside the breast. */
function distanceToSkin(skin: number[], x: number, row: number): number {
  let nearest = RIM ** 2;
  for (let step = 0; (step * MM_PER_PIXEL) ** 2 < nearest; step += 1 + (step >> 3)) {
    const reach = Math.min(skin[Math.max(row - step, 0)], skin[Math.min(row + step, skin.length - 1)]);
    nearest = Math.min(nearest, Math.max(reach - x, 0) ** 2 + (step * MM_PER_PIXEL) ** 2);
  }
  return Math.sqrt(nearest);
}

function tissueAt(body: Body, noise: Noise, x: number, y: number, belowSkin: number): number {
  const { nipple, muscle, density, fat } = body;
  const thickness = 0.45 + 0.55 * ramp(belowSkin, -RIM / 2, RIM);
  const lines = strands(noise, x, y, nipple);
  const mottle = clouds(noise, x / 13, y / 11);

  const across = (x - 0.62 * nipple.x) / (0.42 * nipple.x);
  const along = (y - nipple.y + (muscle ? 0.3 * (nipple.x - x) : 0)) / (0.25 * body.height);
  const envelope = 1 - ramp(across ** 2 + along ** 2, 0.1, 1.5);
  const gland =
    ramp(envelope * (0.3 + 0.5 * density) + mottle + 0.08 * lines, 0.62, 1.45) * ramp(belowSkin, 2, RIM);

  let value = fat + 0.07 * (mottle - 0.5) + lines * (0.035 + 0.08 * envelope) * mottle + 0.42 * gland;
  const inside = muscle ? muscle.edgeAt(y) - x : -Infinity;
  if (muscle && inside > -3) {
    // The edge blurs and fades towards the tip, as a real one does.
    const down = y / muscle.length;
    const blur = 0.6 + 2 * down ** 2;
    const fibres = 0.05 * (noise(inside / 1.3, y / 45) - 0.5);
    const depth = muscle.contrast * (1 - 0.45 * down + 0.6 * ramp(inside, 0, 35));
    value += ramp(inside, -blur, blur) * (depth + fibres);
  }
  return value * thickness + 0.09 * (1 - ramp(belowSkin, 0.5, 2));
}

function burnLabel(values: Uint16Array, left: number): void {
  for (const y of range(0, LABEL.length * LABEL_DOT)) {
    for (const x of range(0, LABEL[0].length * LABEL_DOT)) {
      const lit = LABEL[Math.floor(y / LABEL_DOT)][Math.floor(x / LABEL_DOT)] === '#';
      if (lit) values[(LABEL_MARGIN + y) * DETECTOR.width + left + x] = 0.7 * 2 ** BITS;
    }
  }
}

/** The stored values of a processed digital mammogram of `body`, with SYNTHETIC burned into its empty corner. */
export function renderPhantom(body: Body, chestWall: 'left' | 'right', random: Random): Uint16Array {
  const { width, height } = DETECTOR;
  const noise = valueNoise(random);
  const skin = range(0, height).map((row) => {
    const y = (row + 0.5) * MM_PER_PIXEL;
    return body.skinAt(y) + 0.8 * Math.sqrt(Math.max(NIPPLE_RADIUS ** 2 - (y - body.nipple.y) ** 2, 0));
  });

  const values = new Uint16Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; (column + 0.5) * MM_PER_PIXEL < skin[row]; column++) {
      const x = (column + 0.5) * MM_PER_PIXEL;
      const tissue = tissueAt(body, noise, x, (row + 0.5) * MM_PER_PIXEL, distanceToSkin(skin, x, row));
      const value = Math.min(tissue + 0.03 * (random() - 0.5), 1);
      values[row * width + (chestWall === 'left' ? column : width - 1 - column)] = value * (2 ** BITS - 1);
    }
  }
  burnLabel(values, chestWall === 'left' ? width - LABEL_MARGIN - LABEL[0].length * LABEL_DOT : LABEL_MARGIN);
  return values;
}
