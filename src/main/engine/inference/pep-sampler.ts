import type { Crop } from '#shared/anatomy/framed-crop.ts';
import { range } from '#shared/statistics.ts';
import { type Compiled, compile, runOnce } from '../backends/compile.ts';
import { inputOf, render, WHOLE_VIEW } from '../grid/view.ts';
import type { AlternativesPart } from '../model/pep-part.ts';
import { encodeRows, shiftsAt } from '../networks/pep-rows.ts';
import { Scope } from '../networks/scope.ts';

/**
 * For points of the latent space, in standard deviations: how far each one's edge lies from the centre's at evenly
 * spaced heights, as a multiple of the error to be expected there.
 */
export type ShiftsAt = (points: number[][]) => Promise<number[][]>;

/** Runs the PEP U-Net's networks once for an image, and then only its head. */
export class PepSampler {
  readonly components: number;
  readonly #part: AlternativesPart;
  readonly #encoder: Compiled;
  readonly #head: Compiled;

  constructor(part: AlternativesPart) {
    const scope = Scope.of(part.weights);
    this.#part = part;
    this.components = part.pep.latent.components;
    this.#encoder = compile(([image]) => {
      const { features, prior } = encodeRows(scope, image, part);
      return [features, prior.mean, prior.root];
    });
    this.#head = compile(([features, mean, root, points]) => [
      shiftsAt(scope, { features, prior: { mean, root } }, points, part),
    ]);
  }

  async encode(crop: Crop): Promise<ShiftsAt> {
    const { grid, pep } = this.#part;
    const [k, rows] = [this.components, grid.rows / pep.backbone.stride];
    const [features, mean, root] = await runOnce(this.#encoder, [
      inputOf([render(crop, grid, WHOLE_VIEW)], grid),
    ]);
    const encoded = [
      { values: features, shape: [1, rows, 1, features.length / rows] },
      { values: mean, shape: [1, k] },
      { values: root, shape: [1, k, k] },
    ];

    return async (points) => {
      const values = Float32Array.from(
        points.flatMap((point) => range(0, k).map((axis) => point[axis] ?? 0)),
      );
      const [shifts] = await runOnce(this.#head, [...encoded, { values, shape: [1, points.length, k] }]);
      return points.map((_, i) => [...shifts.subarray(i * rows, (i + 1) * rows)]);
    };
  }

  dispose(): void {
    this.#encoder.dispose();
    this.#head.dispose();
  }
}
