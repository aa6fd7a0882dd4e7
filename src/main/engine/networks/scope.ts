import * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../model/weights.ts';

/** How a value starts out: normally distributed. */
export interface Start {
  mean?: number;
  deviation?: number;
}

export interface Slot extends Start {
  path: string;
  shape: number[];
  /** A statistic follows the batches; a parameter follows the gradient. */
  kind: 'parameter' | 'statistic';
}

export interface Store {
  read: (slot: Slot) => tf.Tensor;
  /** Present while layers are to normalise by the batch. Takes the batch's value of a statistic. */
  observe?: (path: string, value: tf.Tensor) => void;
}

/** Hands a network its weights by name, so that a model is a plain function of tensors. */
export class Scope {
  readonly store: Store;
  readonly #prefix: string;

  constructor(store: Store, prefix = '') {
    this.store = store;
    this.#prefix = prefix;
  }

  /** For inference: the weights are constants. Use it inside `compile` or `tf.tidy`. */
  static of(weights: Weights): Scope {
    return new Scope({ read: ({ path, shape }) => tf.tensor(weights[path].values, shape) });
  }

  in(name: string): Scope {
    return new Scope(this.store, `${this.pathOf(name)}/`);
  }

  pathOf(name: string): string {
    return this.#prefix + name;
  }

  parameter(name: string, shape: number[], start: Start = {}): tf.Tensor {
    return this.store.read({ path: this.pathOf(name), shape, kind: 'parameter', ...start });
  }

  statistic(name: string, shape: number[], start: Start = {}): tf.Tensor {
    return this.store.read({ path: this.pathOf(name), shape, kind: 'statistic', ...start });
  }
}
