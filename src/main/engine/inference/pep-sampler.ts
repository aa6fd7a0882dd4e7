import type * as tf from '@tensorflow/tfjs-core';
import { range } from '#shared/statistics.ts';
import { type Compiled, compile, runOnce } from '../backends/compile.ts';
import type { Crop } from '../grid/crop.ts';
import { inputOf, render, WHOLE_VIEW } from '../grid/view.ts';
import type { AlternativesPart } from '../model/pep-part.ts';
import type { NumericArray } from '../model/weights.ts';
import { encodeImage } from '../networks/pep.ts';
import { columnsAt } from '../networks/pep-rows.ts';
import { Scope } from '../networks/scope.ts';

/** For points of the latent space, in standard deviations: how far each one's edge lies from the centre's, in depth, at evenly spaced heights. */
export type OffsetsAt = (points: number[][]) => Promise<number[][]>;

/** Runs the PEP U-Net's networks once for an image, and then only its head. */
export class PepSampler {
  readonly components: number;
  readonly #part: AlternativesPart;
  readonly #encoder: Compiled;
  readonly #head: Compiled;

  constructor(part: AlternativesPart) {
    this.#part = part;
    this.components = part.pep.latent.components;
    this.#encoder = compile(([image]): tf.Tensor[] => {
      const { features, prior } = encodeImage(Scope.of(part.weights), image, part.pep);
      return [features, prior.mean, prior.root];
    });
    this.#head = compile(([features, mean, root, points]) => [
      columnsAt(Scope.of(part.weights), { features, prior: { mean, root } }, points, part),
    ]);
  }

  async encode(crop: Crop): Promise<OffsetsAt> {
    const { grid, pep } = this.#part;
    const [k, { stride, widths }] = [this.components, pep.backbone];
    const rows = grid.rows / stride;
    const shapes = [
      [1, rows, (grid.padding + grid.columns) / stride, widths[0]],
      [1, k],
      [1, k, k],
    ];
    const outputs = await runOnce(this.#encoder, [inputOf([render(crop, grid, WHOLE_VIEW)], grid)]);
    const encoded = outputs.map((values, i): NumericArray => ({ values, shape: shapes[i] }));

    return async (points) => {
      const values = Float32Array.from(
        [[], ...points].flatMap((point) => range(0, k).map((i) => point[i] ?? 0)),
      );
      const [columns] = await runOnce(this.#head, [...encoded, { shape: [1, points.length + 1, k], values }]);
      return points.map((_, i) =>
        range(0, rows).map((row) => ((columns[(i + 1) * rows + row] - columns[row]) * stride) / grid.columns),
      );
    };
  }

  dispose(): void {
    this.#encoder.dispose();
    this.#head.dispose();
  }
}
