import * as tf from '@tensorflow/tfjs-core';
import { type Compiled, compile, type CompileOptions } from '../backends/compile.ts';
import { Scope, type Slot } from '../networks/scope.ts';
import type { NumericArray, Weights } from '../model/weights.ts';
import { isHiddenKernel, orthogonalise } from './orthogonalise.ts';
import type { Random } from './random.ts';
import { type Loss, PackedWeights, slotsOf } from './slots.ts';

export interface OptimiserOptions extends CompileOptions {
  /** The greatest norm of the gradient. */
  clipNorm: number;
  weightDecay: number;
  /** Updates the hidden kernels by Muon, which learns more in a step. The papers' systems do not. */
  muon?: boolean;
  /** Normalises by the stored statistics and leaves them as they are, as a few images call for. */
  keepStatistics?: boolean;
}

const [FIRST_DECAY, SECOND_DECAY, STATISTICS_DECAY] = [0.9, 0.99, 0.95];
/** Muon's share of the learning rate. */
const MUON_RATE = 0.4;

/** AdamW (Loshchilov and Hutter, ICLR 2019). A step, from forward pass to update, is one compiled function. */
export class Optimiser {
  readonly #initial: Weights;
  readonly #parameters: PackedWeights;
  readonly #statistics: PackedWeights;
  readonly #step: Compiled;
  /** Parameters, their two moments, and statistics. */
  #state: tf.Tensor[];
  #steps = 0;

  /** Whatever the loss reads and `initial` lacks is drawn at random. `example` is any batch. */
  constructor(
    loss: Loss,
    example: NumericArray[],
    initial: Weights,
    random: Random,
    options: OptimiserOptions,
  ) {
    const slots = slotsOf(loss, example);
    const packed = (kind: Slot['kind']): PackedWeights =>
      new PackedWeights(slots.filter((slot) => slot.kind === kind));
    this.#initial = initial;
    this.#parameters = packed('parameter');
    this.#statistics = packed('statistic');
    const parameters = this.#parameters.start(initial, random);
    const statistics = this.#statistics.start(initial, random);
    this.#state = [parameters, tf.zerosLike(parameters), tf.zerosLike(parameters), statistics];
    this.#step = compile((inputs) => this.#update(loss, inputs, options), options);
  }

  /** Returns the batch's loss before the update. */
  async step(batch: NumericArray[], learningRate: number): Promise<number> {
    this.#steps++;
    const unbias = Math.sqrt(1 - SECOND_DECAY ** this.#steps) / (1 - FIRST_DECAY ** this.#steps);
    const rates = [tf.scalar(learningRate), tf.scalar(unbias)];
    const inputs = [...this.#state, ...rates, ...batch.map(({ values, shape }) => tf.tensor(values, shape))];
    const [loss, ...state] = this.#step.run(inputs);
    this.#state = state;
    const [value] = await loss.data();
    tf.dispose([loss, ...inputs]);
    return value;
  }

  async weights(): Promise<Weights> {
    const [parameters, , , statistics] = this.#state;
    return {
      ...this.#initial,
      ...(await this.#parameters.read(parameters)),
      ...(await this.#statistics.read(statistics)),
    };
  }

  dispose(): void {
    tf.dispose(this.#state);
    this.#step.dispose();
  }

  #update(loss: Loss, inputs: tf.Tensor[], options: OptimiserOptions): tf.Tensor[] {
    const [parameters, first, second, statistics, learningRate, unbias, ...batch] = inputs;
    const [tensors, stored] = [this.#parameters.unpack(parameters), this.#statistics.unpack(statistics)];
    const observed = new Map<string, tf.Tensor>();
    const scope = new Scope({
      read: ({ path }) => tensors.get(path) ?? stored.get(path)!,
      // Differentiation disposes of all that it is not told to keep.
      observe: options.keepStatistics
        ? undefined
        : (path, value) => observed.set(path, tf.keep(tf.clone(value))),
    });
    const { value, grads } = tf.valueAndGrads(() => loss(scope, batch))([...tensors.values()]);
    const seen = this.#statistics.pack([...stored].map(([path, old]) => observed.get(path) ?? old));
    tf.dispose([...observed.values()]);

    const raw = this.#parameters.pack(grads);
    const norm = tf.sqrt(tf.sum(tf.square(raw)));
    const gradient = tf.mul(raw, tf.div(options.clipNorm, tf.maximum(norm, options.clipNorm)));
    const nextFirst = follow(first, gradient, FIRST_DECAY);
    const nextSecond = follow(second, tf.square(gradient), SECOND_DECAY);
    const adam = tf.mul(tf.div(nextFirst, tf.add(tf.sqrt(nextSecond), 1e-8)), unbias);
    const direction = options.muon ? this.#withMuon(adam, follow(nextFirst, gradient, FIRST_DECAY)) : adam;
    const decayed = tf.mul(parameters, tf.sub(1, tf.mul(learningRate, options.weightDecay)));
    const next = tf.sub(decayed, tf.mul(direction, learningRate));
    return [value, next, nextFirst, nextSecond, follow(statistics, seen, STATISTICS_DECAY)];
  }

  #withMuon(adam: tf.Tensor, momentum: tf.Tensor): tf.Tensor {
    const momenta = this.#parameters.unpack(momentum);
    return this.#parameters.pack(
      [...this.#parameters.unpack(adam)].map(([path, step]) =>
        isHiddenKernel(step) ? tf.mul(orthogonalise(momenta.get(path)!), MUON_RATE) : step,
      ),
    );
  }
}

function follow(average: tf.Tensor, value: tf.Tensor, decay: number): tf.Tensor {
  return tf.add(tf.mul(average, decay), tf.mul(value, 1 - decay));
}
