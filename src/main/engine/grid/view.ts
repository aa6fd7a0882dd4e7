import { columnAt } from '#shared/boundary/curve.ts';
import { clamp } from '#shared/statistics.ts';
import type { Grid } from '../model/boundary-part.ts';
import type { NumericArray } from '../model/weights.ts';
import { type Crop, CROP_WHITE } from '#shared/anatomy/framed-crop.ts';
import type { Edge } from './edge.ts';
import { boxBlur, type Plane, planeOf, sampleAt } from './plane.ts';

/** The part of the frame that a grid shows. Rows stay rows, so a label carries over exactly. */
export interface View {
  top: number;
  height: number;
  /** The depth of the first column, and the depth that the columns span, at each share of the way down the grid. */
  wallAt: (down: number) => number;
  depthAt: (down: number) => number;
}

export const WHOLE_VIEW: View = { top: 0, height: 1, wallAt: () => 0, depthAt: () => 1 };

function inputShape({ rows, columns, padding, contrast }: Grid): number[] {
  return [rows, padding + columns, contrast ? 2 : 1];
}

export function depthAtColumn(grid: Grid, view: View, down: number, column: number): number {
  return view.wallAt(down) + (view.depthAt(down) * (column + 0.5 - grid.padding)) / grid.columns;
}

/** The edge's column at each of `rows` rows, kept within the grid. */
export function edgeColumns(edge: Edge, grid: Grid, view: View, rows: number): Float32Array {
  return new Float32Array(rows).map((_, row) => {
    const down = (row + 0.5) / rows;
    const depth = columnAt(edge, view.top + down * view.height) - view.wallAt(down);
    const column = grid.padding + (depth / view.depthAt(down)) * grid.columns - 0.5;
    return clamp(column, 0, grid.padding + grid.columns - 1);
  });
}

/** The view without padding, with tissue from about 0 to 1. */
export function render(crop: Crop, grid: Grid, view: View): Plane {
  const plane = planeOf({ width: grid.columns, height: grid.rows });
  for (let row = 0; row < grid.rows; row++) {
    const down = (row + 0.5) / grid.rows;
    const step = (view.depthAt(down) / grid.columns) * crop.width;
    const y = (view.top + down * view.height) * crop.height - 0.5;
    const first = depthAtColumn(grid, view, down, grid.padding) * crop.width - 0.5;
    for (let column = 0; column < grid.columns; column++) {
      plane.values[row * grid.columns + column] = sampleAt(crop, first + column * step, y) / CROP_WHITE;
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
      }
    }
  }
  return { shape: [planes.length, rows, width, channels], values };
}
