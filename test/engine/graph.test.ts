import * as tf from '@tensorflow/tfjs-core';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { beforeAll, describe, expect, it } from 'vitest';
import { compile, runOnce } from '#engine/backends/compile.ts';
import { DEFAULT_RECIPE } from '#engine/methods/boundary-recipes.ts';
import { boundaryLoss } from '#engine/methods/fit-boundary.ts';
import { convolveUpsampled } from '#engine/networks/layers.ts';
import { Scope } from '#engine/networks/scope.ts';
import { Optimiser } from '#engine/training/optimiser.ts';
import { orthogonalise } from '#engine/training/orthogonalise.ts';
import { Random } from '#engine/training/random.ts';
import { PackedWeights, slotsOf } from '#engine/training/slots.ts';
import { randomArray, relativeGap, useTensorflow } from '#test/support/tensorflow.ts';

beforeAll(useTensorflow);

const loss = boundaryLoss({ ...DEFAULT_RECIPE, network: { widths: [8, 16, 16], stride: 2 } });
const batchOf = (seed: number) => [randomArray([2, 32, 48, 4], seed), randomArray([2, 16], seed + 1, 47)];

/** The loss and its whole gradient, as a function of the packed weights and a batch. */
function lossAndGradient() {
  const slots = slotsOf(loss, batchOf(0));
  const packed = new PackedWeights(slots.filter(({ kind }) => kind === 'parameter'));
  const start = packed.start({}, new Random(1));
  const body = ([vector, ...batch]: tf.Tensor[]) => {
    const tensors = packed.unpack(vector);
    const scope = new Scope({ read: ({ path, shape }) => tensors.get(path) ?? tf.ones(shape), observe() {} });
    const { value, grads } = tf.valueAndGrads(() => loss(scope, batch))([...tensors.values()]);
    return [value, packed.pack(grads)];
  };
  return { body, weights: { shape: start.shape, values: start.dataSync() as Float32Array } };
}

const eagerly = (run: (inputs: tf.Tensor[]) => tf.Tensor[]) => ({ run, dispose() {} });

describe('a recorded graph', () => {
  it('gives the eager outputs and gradients, on inputs other than those it was recorded with', async () => {
    const { body, weights } = lossAndGradient();
    const graph = compile(body);
    await runOnce(graph, [weights, ...batchOf(10)]);

    const inputs = [
      { ...weights, values: weights.values.map((value) => 0.9 * value + 0.01) },
      ...batchOf(20),
    ];
    const [actual, expected] = [await runOnce(graph, inputs), await runOnce(eagerly(body), inputs)];
    expect(relativeGap(actual[0], expected[0])).toBeLessThan(1e-5);
    expect(relativeGap(actual[1], expected[1])).toBeLessThan(1e-3);
  });

  it('keeps the gradient’s direction in mixed precision', async () => {
    const { body, weights } = lossAndGradient();
    const inputs = [weights, ...batchOf(10)];
    const [, half] = await runOnce(compile(body, { mixedPrecision: true }), inputs);
    const [, full] = await runOnce(compile(body), inputs);
    const dot = (a: Float32Array, b: Float32Array) => a.reduce((total, value, i) => total + value * b[i], 0);
    expect(dot(half, full) / Math.sqrt(dot(half, half) * dot(full, full))).toBeGreaterThan(0.95);
  });

  it('is recorded again for another shape', async () => {
    const doubled = compile(([x]) => [tf.mul(tf.reshape(x, [x.size]), 2)]);
    for (const values of [Float32Array.of(1, 2), Float32Array.of(3, 4, 5)]) {
      const [result] = await runOnce(doubled, [{ shape: [1, values.length], values }]);
      expect(result).toEqual(values.map((value) => 2 * value));
    }
  });
});

it('computes the same gradient with TensorFlow’s fused ops as with plain tfjs ops', async () => {
  const { body, weights } = lossAndGradient();
  const inputs = [weights, ...batchOf(10)];
  const [, fused] = await runOnce(eagerly(body), inputs);
  const kernels = ['BatchNormalise', 'Rectify', 'AddBias'].map((name) => tf.getKernel(name, 'tensorflow'));
  kernels.forEach(({ kernelName }) => tf.unregisterKernel(kernelName, 'tensorflow'));
  const [, plain] = await runOnce(eagerly(body), inputs);
  kernels.forEach(tf.registerKernel);
  expect(relativeGap(fused, plain)).toBeLessThan(1e-3);
});

it('upsamples and convolves in one op as it would in two', () => {
  const [x, kernel] = [randomArray([1, 3, 5, 4]), randomArray([3, 3, 2, 4], 2)].map((a) =>
    tf.tensor(a.values, a.shape),
  );
  const upsampled = tf.image.resizeNearestNeighbor(x as tf.Tensor4D, [6, 10]);
  const expected = tf.conv2d(upsampled, tf.transpose(kernel, [0, 1, 3, 2]) as tf.Tensor4D, 1, 'same');
  const actual = convolveUpsampled(x as tf.Tensor4D, kernel);
  expect(relativeGap(actual.dataSync() as Float32Array, expected.dataSync() as Float32Array)).toBeLessThan(
    1e-5,
  );
});

it.each([false, true])(
  'trains without leaking tensors, and folds its normalisation truly (Muon: %s)',
  async (muon) => {
    const batch = batchOf(5);
    const optimiser = new Optimiser(loss, batch, {}, new Random(1), { clipNorm: 5, weightDecay: 0, muon });
    const first = await optimiser.step(batch, 1e-2);
    const tensors = tf.memory().numTensors;
    let last = first;
    // The later steps leave the parameters alone, so that the statistics catch up with them.
    for (let step = 0; step < 200; step++) last = await optimiser.step(batch, step < 40 ? 3e-3 : 0);
    expect(tf.memory().numTensors).toBe(tensors);
    expect(last).toBeLessThan(0.8 * first);

    const weights = await optimiser.weights();
    const [[folded]] = await runOnce(
      compile((inputs) => [loss(Scope.of(weights), inputs)]),
      batch,
    );
    expect(Math.abs(folded / last - 1)).toBeLessThan(0.05);
  },
);

it('makes every direction of a kernel’s update about as long, and still descends', async () => {
  const update = randomArray([3, 3, 8, 16], 5);
  update.values.forEach((value, i) => (update.values[i] = (value - 0.5) * 0.8 ** (i % 16)));
  const [values] = await runOnce(
    compile(([kernel]) => [orthogonalise(kernel)]),
    [update],
  );
  const { diagonal } = new SingularValueDecomposition(Matrix.from1DArray(72, 16, values).div(Math.sqrt(72)));
  expect(Math.min(...diagonal)).toBeGreaterThan(0.6);
  expect(Math.max(...diagonal)).toBeLessThan(1.25);
  expect(values.reduce((dot, value, i) => dot + value * update.values[i], 0)).toBeGreaterThan(0);
});
