import type { ChestWall } from '../contract/outline.ts';
import type { Point } from '../picture.ts';
import { argmax, range } from '../statistics.ts';
import type { Box } from './grid.ts';
import type { Tissue } from './tissue.ts';

/** On an MLO the nipple points about this far below the horizontal, in radians. */
const DROOP = 0.3;
/** Half a nipple's base, and the most that one stands out, as shares of the breast's height. */
const HALF_BASE = 0.04;
const LONGEST = 0.06;
/** A cell of protrusion outweighs this many cells of lying short of the breast's apex. */
const PROTRUSION_WEIGHT = 6;

/** The skin point that stands out from the contour near the breast's apex, else the apex; on the tissue's grid. */
export function proposeNipple(tissue: Tissue, bounds: Box, chestWall: ChestWall): Point {
  const height = bounds.bottom - bounds.top;
  const depths = range(bounds.top, bounds.bottom).map((row) =>
    skinDepth(tissue, row, chestWall, LONGEST * height),
  );
  const reach = Math.max(1, Math.round(HALF_BASE * height));
  const at = (row: number): number => depths[Math.min(height - 1, Math.max(0, row))];
  const smooth = (row: number): number => (at(row - 1) + at(row) + at(row + 1)) / 3;
  const base = (row: number, span: number): number => (smooth(row - span) + smooth(row + span)) / 2;

  const rows = range(Math.floor(0.25 * height), Math.ceil(0.9 * height));
  const scores = rows.map((row) => {
    // A round contour rises over a base twice as wide by four times as much; a nipple rises by the same.
    const rise = smooth(row) - base(row, reach);
    const protrusion = rise - Math.max(0, base(row, reach) - base(row, 2 * reach)) / 3;
    const slope = (smooth(row + reach) - smooth(row - reach)) / (2 * reach);
    const standsOut = Math.max(0, Math.min(protrusion, rise) / (1 + slope ** 2) - 0.4);
    return base(row, reach) * Math.cos(DROOP) + row * Math.sin(DROOP) + PROTRUSION_WEIGHT * standsOut;
  });
  const row = rows[argmax(scores)];
  const depth = Math.min(at(row), base(row, reach) + 1);
  return { x: chestWall === 'left' ? depth : tissue.body.width - depth, y: bounds.top + row + 0.5 };
}

/** How far from the picture's chest-wall side a row's tissue reaches, with the thin parts that the body lacks. */
function skinDepth({ body, bright }: Tissue, row: number, chestWall: ChestWall, longest: number): number {
  const { width } = body;
  const index = (depth: number): number => row * width + (chestWall === 'left' ? depth : width - 1 - depth);
  let skin = width;
  while (skin > 0 && !body.pixels[index(skin - 1)]) skin--;
  let tip = skin;
  while (tip < width && bright.pixels[index(tip)]) tip++;
  // Anything longer is a label or tape.
  return tip - skin <= longest ? tip : skin;
}
