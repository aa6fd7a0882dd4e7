import type { ChestWall } from '../contract/outline.ts';
import type { Picture, Point, Preview } from '../picture.ts';
import { argmax, range } from '../statistics.ts';
import { type Box, boundsOf, scaleBox, shrink, wholeOf } from './grid.ts';
import { findTissue, type Tissue } from './tissue.ts';

/** The longer side of the grid on which the breast is found. */
const GRID_SIZE = 200;

export interface Breast {
  /** The side of the stored image, which laterality does not tell. */
  chestWall: ChestWall;
  /** In source pixels. Its side on `chestWall` is the chest wall, which on film may lie inside the image. */
  box: Box;
  /** A proposal, in source pixels. */
  nipple: Point | null;
  /** Covers the whole image, at a lower resolution. */
  mask: Picture;
}

/** Finds the breast from the pixels alone. A picture with nothing like one is taken whole. */
export function findBreast(preview: Preview): Breast {
  const scale = Math.min(1, GRID_SIZE / Math.max(preview.width, preview.height));
  const grid = shrink(preview, {
    width: Math.ceil(preview.width * scale),
    height: Math.ceil(preview.height * scale),
  });
  const tissue = findTissue(grid);
  if (!tissue) {
    const mask = { width: 1, height: 1, pixels: Uint8Array.of(255) };
    return { chestWall: 'left', box: wholeOf(preview.source), nipple: null, mask };
  }

  const bounds = boundsOf(tissue.body)!;
  const chestWall = fullerSide(tissue.body, bounds);
  const box = scaleBox({ ...bounds, top: topOfAxilla(tissue, bounds, chestWall) }, grid, preview);
  box[chestWall] = chestWallColumn(preview, box, chestWall, preview.width / grid.width);
  return { chestWall, box: scaleBox(box, preview, preview.source), nipple: null, mask: tissue.body };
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

/** Refines the box's chest-wall side to the preview's steepest step from padding up to tissue. */
function chestWallColumn(preview: Picture, box: Box, chestWall: ChestWall, cellWidth: number): number {
  const { width, pixels } = preview;
  const fromEdge = (column: number): number => (chestWall === 'left' ? column : width - column);
  const coarse = fromEdge(box[chestWall]);
  if (coarse < cellWidth / 2) return fromEdge(0);

  const rows = range(Math.ceil(box.top), Math.floor(box.bottom));
  const brightness = (depth: number): number =>
    rows.reduce((total, y) => total + pixels[y * width + Math.floor(fromEdge(depth + 0.5))], 0);
  const candidates = range(
    Math.max(1, Math.floor(coarse - cellWidth)),
    Math.min(width, Math.ceil(coarse + 3 * cellWidth)),
  );
  return fromEdge(candidates[argmax(candidates.map((depth) => brightness(depth) - brightness(depth - 1)))]);
}
