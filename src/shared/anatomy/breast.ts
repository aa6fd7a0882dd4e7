import type { ChestWall } from '../contract/outline.ts';
import type { Picture, Point, Preview } from '../picture.ts';
import { argmax, range, sum } from '../statistics.ts';
import { type Box, boundsOf, countAbove, scaleBox, shrink, wholeOf } from './grid.ts';
import { proposeNipple } from './nipple.ts';
import { judgeSilhouette } from './silhouette.ts';
import { type Cut, findTissue, type Tissue } from './tissue.ts';

/** The longer side of the grid on which the breast is found. */
const GRID_SIZE = 200;
/** A lower cut that adds this much breast, and not just a rim of skin, has found fat that the usual one lost. */
const LOST_FAT = 1.4;
const SOLID = 0.95;
const EVERYTHING: Picture = { width: 1, height: 1, pixels: Uint8Array.of(255) };

export interface Breast {
  /** The side of the stored image, which laterality does not tell. */
  chestWall: ChestWall;
  /** In source pixels. Its side on `chestWall` is the chest wall, which on film may lie inside the image. */
  box: Box;
  /** A proposal, in source pixels. */
  nipple: Point | null;
  /** Covers the whole image, at a lower resolution. */
  mask: Picture;
  /** The image at the size of `mask`. */
  grid: Picture;
}

/** Finds the breast from the pixels alone. A picture with nothing like one is taken whole. */
export function findBreast(preview: Preview): Breast {
  const scale = Math.min(1, GRID_SIZE / Math.max(preview.width, preview.height));
  const grid = shrink(preview, {
    width: Math.ceil(preview.width * scale),
    height: Math.ceil(preview.height * scale),
  });
  const isClear = (breast: Breast | null): boolean =>
    breast !== null && judgeSilhouette(preview, breast).isClear;
  const usual = locate(preview, grid, 'usual');

  // The usual cut takes very dark fat for air...
  const areaToBeat = usual && isClear(usual) ? LOST_FAT * countAbove(usual.mask, 0) : 0;
  const low = countAbove(grid, 1) > areaToBeat ? locate(preview, grid, 'low') : null;
  if (low && isClear(low) && isSolid(low.mask) && countAbove(low.mask, 0) > areaToBeat) return low;
  if (usual && judgeSilhouette(preview, usual).isBreast) return usual;

  // ...and very uneven fog for tissue.
  const high = locate(preview, grid, 'high');
  if (high && isClear(high)) return high;
  return (
    usual ?? {
      chestWall: 'left',
      box: wholeOf(preview.source),
      nipple: null,
      mask: EVERYTHING,
      grid: shrink(grid, EVERYTHING),
    }
  );
}

/** Fat fills a breast's rows from end to end. Patches of fog, with air between them, do not. */
function isSolid(mask: Picture): boolean {
  const spans = range(0, mask.height).map((y) => {
    const row = mask.pixels.subarray(y * mask.width, (y + 1) * mask.width);
    return row.includes(255) ? row.lastIndexOf(255) + 1 - row.indexOf(255) : 0;
  });
  return countAbove(mask, 0) > SOLID * sum(spans);
}

function locate(preview: Preview, grid: Picture, cut: Cut): Breast | null {
  const tissue = findTissue(grid, cut);
  if (!tissue) return null;
  const bounds = boundsOf(tissue.body)!;
  const chestWall = fullerSide(tissue.body, bounds);
  const box = scaleBox({ ...bounds, top: topOfAxilla(tissue, bounds, chestWall) }, grid, preview);
  box[chestWall] = chestWallColumn(preview, box, chestWall, preview.width / grid.width);
  const { source } = preview;
  const { x, y } = proposeNipple(tissue, bounds, chestWall);
  const nipple = { x: (x * source.width) / grid.width, y: (y * source.height) / grid.height };
  return { chestWall, box: scaleBox(box, preview, source), nipple, mask: tissue.body, grid };
}

/** A breast is cut off at the chest wall and tapers towards the nipple. */
function fullerSide({ width, pixels }: Picture, { left, top, right, bottom }: Box): ChestWall {
  const depth = Math.ceil((right - left) / 6);
  let leftLead = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = 0; x < depth; x++)
      leftLead += pixels[y * width + left + x] - pixels[y * width + right - 1 - x];
  }
  return leftLead >= 0 ? 'left' : 'right';
}

/** Follows tissue up the chest wall, where a narrow muscle is too thin to count as the breast's body. */
function topOfAxilla({ bright }: Tissue, bounds: Box, chestWall: ChestWall): number {
  const column = chestWall === 'left' ? bounds.left + 1 : bounds.right - 2;
  let top = bounds.top;
  while (top > 0 && bright.pixels[(top - 1) * bright.width + column]) top--;
  return top <= 1 ? 0 : top;
}

/** Refines the box's chest-wall side to the preview's steepest step, from padding or clear film to tissue. */
function chestWallColumn(preview: Picture, box: Box, chestWall: ChestWall, cellWidth: number): number {
  const { width, pixels } = preview;
  const fromEdge = (column: number): number => (chestWall === 'left' ? column : width - column);
  const coarse = fromEdge(box[chestWall]);
  if (coarse < cellWidth / 2) return fromEdge(0);

  const rows = range(Math.ceil(box.top), Math.floor(box.bottom)).filter((y) => y % 4 === 0);
  const brightness = (depth: number): number =>
    rows.reduce((total, y) => total + pixels[y * width + Math.floor(fromEdge(depth + 0.5))], 0);
  const candidates = range(
    Math.max(1, Math.floor(coarse - cellWidth)),
    Math.min(width, Math.ceil(coarse + 3 * cellWidth)),
  );
  return fromEdge(
    candidates[argmax(candidates.map((depth) => Math.abs(brightness(depth) - brightness(depth - 1))))],
  );
}
