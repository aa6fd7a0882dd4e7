import * as tf from '@tensorflow/tfjs-core';
import { Scope, type Slot } from '../networks/scope.ts';
import type { NumericArray, Weights } from '../model/weights.ts';
import type { Random } from './random.ts';

/** A scalar to minimise. Every parameter that it reads from the scope must bear on it. */
export type Loss = (scope: Scope, batch: tf.Tensor[]) => tf.Tensor;

/** Finds the weights that a loss reads, by running it once. */
export function slotsOf(loss: Loss, example: NumericArray[]): Slot[] {
  const slots = new Map<string, Slot>();
  const scope = new Scope({
    read(slot) {
      slots.set(slot.path, slot);
      return tf.fill(slot.shape, slot.mean ?? 0);
    },
  });
  const batch = example.map(({ values, shape }) => tf.tensor(values, shape));
  tf.dispose([tf.tidy(() => loss(scope, batch)), ...batch]);
  return [...slots.values()];
}

/** Lays weights end to end, so that an update is a few ops on one vector rather than a few for each layer. */
export class PackedWeights {
  readonly #slots: Slot[];
  readonly #sizes: number[];

  constructor(slots: Slot[]) {
    this.#slots = slots;
    this.#sizes = slots.map(({ shape }) => tf.util.sizeFromShape(shape));
  }

  start(initial: Weights, random: Random): tf.Tensor {
    const parts = this.#slots.map(({ path, mean = 0, deviation = 0 }, index) => {
      const draw = (): number => mean + deviation * random.normal();
      return initial[path]?.values ?? new Float32Array(this.#sizes[index]).map(draw);
    });
    return tf.tidy(() => this.pack(parts.map((values) => tf.tensor1d(values))));
  }

  pack(tensors: tf.Tensor[]): tf.Tensor {
    return tf.concat(tensors.map((tensor) => tf.reshape(tensor, [tensor.size])));
  }

  unpack(vector: tf.Tensor): Map<string, tf.Tensor> {
    const parts = tf.split(vector, this.#sizes);
    return new Map(this.#slots.map(({ path, shape }, index) => [path, tf.reshape(parts[index], shape)]));
  }

  async read(vector: tf.Tensor): Promise<Weights> {
    const all = await vector.data<'float32'>();
    let end = 0;
    return Object.fromEntries(
      this.#slots.map(({ path, shape }, index) => [
        path,
        { shape, values: all.slice(end, (end += this.#sizes[index])) },
      ]),
    );
  }
}
