import { type Crop, CROP_WHITE } from '#shared/anatomy/framed-crop.ts';
import { columnAt } from '#shared/boundary/curve.ts';
import { clamp } from '#shared/statistics.ts';
import type { Grid } from '../model/boundary-part.ts';
import type { NumericArray } from '../model/weights.ts';
import type { Edge } from './edge.ts';
import { boxBlur, type Plane, planeOf, sampleAt } from './plane.ts';

/** The part of the frame that a grid shows. Rows stay rows, so a label carries over exactly. */
export interface View {
  top: number;
  height: number;
  /** The depth of the first column, and the depth that the columns span, at each share of the way down the grid. */
  wallAt: (down: number) => number;
  depthAt: (down: number) => number;
  /** Swells what lies near the chest wall, or under 0 shrinks it, and leaves the front where it is. */
  swellAt?: (down: number) => number;
}

export const WHOLE_VIEW: View = { top: 0, height: 1, wallAt: () => 0, depthAt: () => 1 };

function inputShape({ rows, columns, padding, contrast, position }: Grid): number[] {
  return [rows, padding + columns, 1 + Number(contrast) + 2 * Number(position)];
}

/** Moves a share of the way from the chest wall towards it. 0 and 1 stay where they are. */
function crowd(share: number, amount: number): number {
  return share * (1 - amount + amount * Math.max(0, share));
}

function uncrowd(share: number, amount: number): number {
  return (2 * share) / (1 - amount + Math.sqrt((1 - amount) ** 2 + 4 * amount * clamp(share, 0, 1)));
}

const shareAtColumn = ({ padding, columns, crowding }: Grid, column: number): number =>
  crowd((column + 0.5 - padding) / columns, crowding);

export function depthAtColumn(grid: Grid, view: View, down: number, column: number): number {
  return (
    view.wallAt(down) + view.depthAt(down) * crowd(shareAtColumn(grid, column), view.swellAt?.(down) ?? 0)
  );
}

/** The depth that one column spans. */
export function widthOfColumn(grid: Grid, view: View, down: number, column: number): number {
  return depthAtColumn(grid, view, down, column + 0.5) - depthAtColumn(grid, view, down, column - 0.5);
}

/** Kept within the grid. */
export function columnAtDepth(grid: Grid, view: View, down: number, depth: number): number {
  const share = uncrowd((depth - view.wallAt(down)) / view.depthAt(down), view.swellAt?.(down) ?? 0);
  const column = grid.padding + uncrowd(share, grid.crowding) * grid.columns - 0.5;
  return clamp(column, 0, grid.padding + grid.columns - 1);
}

/** The edge's column at each of `rows` rows. */
export function edgeColumns(edge: Edge, grid: Grid, view: View, rows: number): Float32Array {
  return new Float32Array(rows).map((_, row) => {
    const down = (row + 0.5) / rows;
    return columnAtDepth(grid, view, down, columnAt(edge, view.top + down * view.height));
  });
}

/** The view without padding, with tissue from about 0 to 1. */
export function render(crop: Crop, grid: Grid, view: View): Plane {
  const plane = planeOf({ width: grid.columns, height: grid.rows });
  const shares = new Float64Array(grid.columns).map((_, column) =>
    shareAtColumn(grid, grid.padding + column),
  );
  for (let row = 0; row < grid.rows; row++) {
    const down = (row + 0.5) / grid.rows;
    const y = (view.top + down * view.height) * crop.height - 0.5;
    const wall = view.wallAt(down) * crop.width - 0.5;
    const [reach, swell] = [view.depthAt(down) * crop.width, view.swellAt?.(down) ?? 0];
    for (let column = 0; column < grid.columns; column++) {
      const x = wall + reach * crowd(shares[column], swell);
      plane.values[row * grid.columns + column] = sampleAt(crop, x, y) / CROP_WHITE;
    }
  }
  return plane;
}

const CONTRAST_RADIUS = 8;
/** Keeps noise in flat regions from being amplified. */
const CONTRAST_FLOOR = 0.015;

function localContrast(plane: Plane): Float32Array {
  const detail = boxBlur(plane, CONTRAST_RADIUS).values;
  const size = planeOf(plane);
  for (let i = 0; i < detail.length; i++) {
    detail[i] = plane.values[i] - detail[i];
    size.values[i] = Math.abs(detail[i]);
  }
  const usual = boxBlur(size, 2 * CONTRAST_RADIUS).values;
  for (let i = 0; i < detail.length; i++) detail[i] /= 2 * (usual[i] + CONTRAST_FLOOR);
  return detail;
}

/** Pads rendered views and stacks them as [B, rows, padding + columns, channels]. */
export function inputOf(planes: Plane[], grid: Grid): NumericArray {
  const [rows, width, channels] = inputShape(grid);
  const values = new Float32Array(planes.length * rows * width * channels);
  let at = 0;
  for (const plane of planes) {
    const contrast = grid.contrast ? localContrast(plane) : null;
    for (let row = 0; row < rows; row++) {
      for (let column = -grid.padding; column < grid.columns; column++) {
        const from = row * grid.columns + Math.max(0, column);
        values[at++] = 2 * plane.values[from] - 1;
        if (contrast) values[at++] = contrast[from];
        if (!grid.position) continue;
        values[at++] = column < 0 ? -1 : column / grid.columns;
        values[at++] = (2 * row) / rows - 1;
      }
    }
  }
  return { shape: [planes.length, rows, width, channels], values };
}
