import * as tf from '@tensorflow/tfjs-core';
import type { Crop } from '#shared/anatomy/framed-crop.ts';
import { mean, range } from '#shared/statistics.ts';
import { type Compiled, compile, runOnce } from '../backends/compile.ts';
import { mapTones } from '../grid/plane.ts';
import { depthAtColumn, inputOf, render, type View, WHOLE_VIEW, widthOfColumn } from '../grid/view.ts';
import { boundaryNetwork, rowMoments } from '../networks/boundary.ts';
import { Scope } from '../networks/scope.ts';
import type { BoundaryRecipe, Grid } from '../model/boundary-part.ts';
import type { Weights } from '../model/weights.ts';
import { refinedSpreads } from './band.ts';
import { sharpnessOf, stepsAcross } from './clarity.ts';
import { smoothed } from './smooth.ts';

/** What the network makes of a crop, in the frame's units, at evenly spaced heights. */
export interface Reading {
  heights: number[];
  depths: number[];
  /** How far each depth may be off, which calibration scales into the band. */
  spreads: number[];
  /** The first look's log-heatmap: heights × the grid's columns. */
  logH: Float32Array;
  summary: Float32Array;
  sharpness: number;
}

/** A refined reading averages looks at several widths and tones. Closer or darker ones than these do harm. */
const LOOKS: { view: View; gamma: number }[] = [
  { view: WHOLE_VIEW, gamma: 1 },
  { view: { ...WHOLE_VIEW, depthAt: () => 1.08 }, gamma: 0.85 },
  { view: { ...WHOLE_VIEW, depthAt: () => 0.92 }, gamma: 0.7 },
];

export class BoundaryReader {
  readonly #grid: Grid;
  readonly #refined: boolean;
  readonly #network: Compiled;

  constructor({ grid, network, refined }: BoundaryRecipe, weights: Weights) {
    this.#grid = grid;
    this.#refined = refined;
    this.#network = compile(([images]) => {
      const { logH, summary } = boundaryNetwork(Scope.of(weights), images as tf.Tensor4D, network);
      return [...Object.values(rowMoments(logH)), tf.slice(logH, 0, 1), tf.slice(summary, 0, 1)];
    });
  }

  async read(crop: Crop): Promise<Reading> {
    const grid = this.#grid;
    const taken = this.#refined ? LOOKS : LOOKS.slice(0, 1);
    const planes = taken.map(({ view, gamma }) => {
      const plane = render(crop, grid, view);
      if (gamma !== 1) mapTones(plane, (level) => level ** gamma);
      return plane;
    });
    const [columns, scatter, logH, summary] = await runOnce(this.#network, [inputOf(planes, grid)]);

    const rows = range(0, columns.length / taken.length);
    const heights = rows.map((row) => (row + 0.5) / rows.length);
    const looks = rows.map((row) =>
      taken.map(({ view }, look) => {
        const at = look * rows.length + row;
        return {
          depth: depthAtColumn(grid, view, heights[row], columns[at]),
          variance: scatter[at] * widthOfColumn(grid, view, heights[row], columns[at]) ** 2,
        };
      }),
    );
    const depths = looks.map((each) => mean(each.map(({ depth }) => depth)));
    const variances = looks.map((each) => mean(each.map(({ variance }) => variance)));
    const sharpness = sharpnessOf(crop);
    const plain = { heights, depths, spreads: variances.map(Math.sqrt), logH, summary, sharpness };
    if (!this.#refined) return plain;

    const disagreements = looks.map((each, row) => mean(each.map(({ depth }) => (depth - depths[row]) ** 2)));
    const line = smoothed(depths, variances);
    const steps = stepsAcross(crop, line);
    return {
      ...plain,
      depths: line,
      spreads: refinedSpreads({ variances, disagreements, steps, sharpness }),
    };
  }

  dispose(): void {
    this.#network.dispose();
  }
}
