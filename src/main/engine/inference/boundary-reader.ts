import * as tf from '@tensorflow/tfjs-core';
import { mean, range } from '#shared/statistics.ts';
import { type Compiled, compile, runOnce } from '../backends/compile.ts';
import type { Crop } from '../grid/crop.ts';
import { depthAtColumn, inputOf, render, type View, WHOLE_VIEW } from '../grid/view.ts';
import { boundaryNetwork, rowMoments } from '../networks/boundary.ts';
import { Scope } from '../networks/scope.ts';
import type { BoundaryRecipe, Grid } from '../model/boundary-part.ts';
import type { Weights } from '../model/weights.ts';
import { smoothed } from './smooth.ts';

/** What the network makes of a crop, in the frame's units, at evenly spaced heights. */
export interface Reading {
  heights: number[];
  depths: number[];
  /** The heatmap's variance. */
  variances: number[];
  /** The variance of the depth between looks, which grows where the model is guessing. */
  disagreements: number[];
  /** The first look's log-heatmap: heights × the grid's columns. */
  logH: Float32Array;
  summary: Float32Array;
}

/** The network looks at each image at several widths and tones, and the results are averaged. */
const LOOKS: { view: View; gamma: number }[] = [
  { view: WHOLE_VIEW, gamma: 1 },
  { view: { ...WHOLE_VIEW, depth: 0.85 }, gamma: 1.4 },
  { view: { ...WHOLE_VIEW, depth: 1.18 }, gamma: 1.2 },
  { view: { ...WHOLE_VIEW, depth: 0.92 }, gamma: 0.7 },
];

export class BoundaryReader {
  readonly #grid: Grid;
  readonly #network: Compiled;

  constructor({ grid, network }: BoundaryRecipe, weights: Weights) {
    this.#grid = grid;
    this.#network = compile(([images]) => {
      const { logH, summary } = boundaryNetwork(Scope.of(weights), images as tf.Tensor4D, network);
      return [...Object.values(rowMoments(logH)), tf.slice(logH, 0, 1), tf.slice(summary, 0, 1)];
    });
  }

  async read(crop: Crop): Promise<Reading> {
    const grid = this.#grid;
    const planes = LOOKS.map(({ view, gamma }) => {
      const plane = render(crop, grid, view);
      return gamma === 1 ? plane : { ...plane, values: plane.values.map((value) => value ** gamma) };
    });
    const [columns, spreads, logH, summary] = await runOnce(this.#network, [inputOf(planes, grid)]);

    const rows = range(0, columns.length / LOOKS.length);
    const heights = rows.map((row) => (row + 0.5) / rows.length);
    const looks = rows.map((row) =>
      LOOKS.map(({ view }, look) => ({
        depth: depthAtColumn(grid, view, heights[row], columns[look * rows.length + row]),
        variance: spreads[look * rows.length + row] * (view.depth / grid.columns) ** 2,
      })),
    );
    const depths = looks.map((each) => mean(each.map(({ depth }) => depth)));
    const variances = looks.map((each) => mean(each.map(({ variance }) => variance)));
    const disagreements = looks.map((each, row) => mean(each.map(({ depth }) => (depth - depths[row]) ** 2)));
    const unsureness = variances.map((variance, row) => variance + disagreements[row]);
    return { heights, depths: smoothed(depths, unsureness), variances, disagreements, logH, summary };
  }

  dispose(): void {
    this.#network.dispose();
  }
}
