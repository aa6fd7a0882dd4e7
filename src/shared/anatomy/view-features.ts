import type { Picture, Preview } from '../picture.ts';
import type { Breast } from './breast.ts';
import { cropToBreast, profileOf } from './crop.ts';
import { shrink } from './grid.ts';
import { erode } from './morphology.ts';

// The crop is too coarse to show sharpness or grain, and only the order of its levels is kept. So the
// features cannot tell film from digital, or one tone curve from another.
const [WIDTH, HEIGHT] = [40, 60];
const PROFILE_ROWS = 12;
const EDGE_CELLS = { width: 3, height: 4 };
const DIRECTIONS = 8;

interface Gradients {
  x: Float32Array;
  y: Float32Array;
}

/** What the view is told from: the breast's silhouette and the directions of its edges. */
export function viewFeatures(preview: Preview, breast: Breast): number[] {
  const { box } = breast;
  const size = { width: WIDTH, height: HEIGHT };
  const mask = cropToBreast(breast.mask, preview.source, breast, size);
  const inside = { ...size, pixels: mask.pixels.map((share) => (share > 127 ? 255 : 0)) };
  const ranks = ranksWithin(cropToBreast(preview, preview.source, breast, size), inside);
  const gradients = gradientsOf(ranks, erode(inside, 1));
  return [
    Math.log((box.bottom - box.top) / (box.right - box.left)),
    box.top === 0 ? 1 : 0,
    ...profileOf(shrink(mask, { width: WIDTH, height: PROFILE_ROWS })),
    ...edgeDirections(gradients),
    strongestWedge(gradients, 'top'),
    strongestWedge(gradients, 'bottom'),
  ];
}

/** Histogram equalisation inside the mask; 0 outside it. */
function ranksWithin(picture: Picture, mask: Picture): Picture {
  const below = new Uint32Array(257);
  picture.pixels.forEach((level, i) => (below[level + 1] += mask.pixels[i] & 1));
  for (let level = 0; level < 256; level++) below[level + 1] += below[level];
  const rankOf = (level: number): number => (255 * (below[level] + below[level + 1])) / 2 / below[256];
  return { ...picture, pixels: picture.pixels.map((level, i) => mask.pixels[i] && rankOf(level)) };
}

/** Sobel gradients, each shortened towards length 1: a faint edge that runs straight counts as a strong one does. */
function gradientsOf({ pixels }: Picture, interior: Picture): Gradients {
  const gradients = { x: new Float32Array(pixels.length), y: new Float32Array(pixels.length) };
  const along = (i: number, step: number): number => pixels[i - step] + 2 * pixels[i] + pixels[i + step];
  for (let i = 0; i < pixels.length; i++) {
    if (!interior.pixels[i]) continue;
    const x = along(i + 1, WIDTH) - along(i - 1, WIDTH);
    const y = along(i + WIDTH, 1) - along(i - WIDTH, 1);
    const length = Math.sqrt(x * x + y * y + 60 ** 2);
    gradients.x[i] = x / length;
    gradients.y[i] = y / length;
  }
  return gradients;
}

/** A histogram of gradient directions in each cell of a coarse grid. */
function edgeDirections({ x, y }: Gradients): number[] {
  const cells = EDGE_CELLS.width * EDGE_CELLS.height;
  const bins = new Float64Array(cells * DIRECTIONS);
  for (let i = 0; i < x.length; i++) {
    const row = Math.floor((i / x.length) * EDGE_CELLS.height);
    const cell = row * EDGE_CELLS.width + Math.floor(((i % WIDTH) / WIDTH) * EDGE_CELLS.width);
    const turn = (Math.atan2(y[i], x[i]) / (2 * Math.PI) + 1) * DIRECTIONS;
    const [bin, length] = [Math.floor(turn), Math.sqrt(x[i] ** 2 + y[i] ** 2)];
    bins[cell * DIRECTIONS + (bin % DIRECTIONS)] += length * (bin + 1 - turn);
    bins[cell * DIRECTIONS + ((bin + 1) % DIRECTIONS)] += length * (turn - bin);
  }
  return Array.from(bins, (total) => Math.sqrt((total * cells) / x.length));
}

/** How well the best straight line cuts a brighter wedge off a corner of the chest wall, as a muscle's edge does. */
function strongestWedge(gradients: Gradients, corner: 'top' | 'bottom'): number {
  let best = 0;
  for (let across = 3; across < 0.8 * WIDTH; across++) {
    for (let down = 12; down < 0.85 * HEIGHT; down += 2) {
      let flux = 0;
      for (let row = 0; row < down; row++) {
        const i = (corner === 'top' ? row : HEIGHT - 1 - row) * WIDTH + Math.floor(across * (1 - row / down));
        flux -= gradients.x[i] * down + gradients.y[i] * (corner === 'top' ? across : -across);
      }
      best = Math.max(best, flux / Math.hypot(across, down) / (down + 10));
    }
  }
  return best;
}
