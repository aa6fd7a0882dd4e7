import type * as tf from '@tensorflow/tfjs-core';
import type { Crop } from '#shared/anatomy/framed-crop.ts';
import { mean, range } from '#shared/statistics.ts';
import { type Compiled, compile, runOnce } from '../backends/compile.ts';
import { depthAtColumn, inputOf, render, WHOLE_VIEW } from '../grid/view.ts';
import type { Grid } from '../model/boundary-part.ts';
import type { EnsemblePart } from '../model/ensemble-part.ts';
import { denseNet } from '../networks/densenet.ts';
import { Scope } from '../networks/scope.ts';
import type { Reading } from './boundary-reader.ts';
import { sharpnessOf } from './clarity.ts';

/** In columns squared. Members that happen to agree are not certain. */
const LEAST_VARIANCE = 0.01;

/** Reads a crop as the mean and variance of an ensemble's members. */
export class EnsembleReader {
  readonly #grid: Grid;
  readonly #networks: Compiled;

  constructor({ recipe, members }: Pick<EnsemblePart, 'recipe' | 'members'>) {
    this.#grid = recipe.grid;
    this.#networks = compile(([image]) => {
      const outputs = members.map((weights) => denseNet(Scope.of(weights), image as tf.Tensor4D, recipe));
      return [outputs[0].summary, ...outputs.map(({ columns }) => columns)];
    });
  }

  async read(crop: Crop): Promise<Reading> {
    const grid = this.#grid;
    const [summary, ...lines] = await runOnce(this.#networks, [
      inputOf([render(crop, grid, WHOLE_VIEW)], grid),
    ]);
    const rows = range(0, grid.rows).map((row) => {
      const centre = mean(lines.map((line) => line[row]));
      return { centre, variance: LEAST_VARIANCE + mean(lines.map((line) => (line[row] - centre) ** 2)) };
    });
    const columns = range(0, grid.padding + grid.columns);
    return {
      heights: rows.map((_, row) => (row + 0.5) / grid.rows),
      depths: rows.map(({ centre }) => depthAtColumn(grid, WHOLE_VIEW, 0, centre)),
      spreads: rows.map(({ variance }) => Math.sqrt(variance) / grid.columns),
      logH: Float32Array.from(
        rows.flatMap(({ centre, variance }) =>
          columns.map((column) => (column - centre) ** 2 / (-2 * variance)),
        ),
      ),
      summary,
      sharpness: sharpnessOf(crop),
    };
  }

  dispose(): void {
    this.#networks.dispose();
  }
}
