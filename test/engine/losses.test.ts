import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { betaNll, jensenShannon, rowLosses, rowMoments } from '#engine/networks/boundary.ts';
import { randomArray, useTensorflow } from '#test/support/tensorflow.ts';

beforeAll(useTensorflow);

const logOf = (row: number[]) => tf.log(tf.tensor3d([[row]]));
const valueOf = (tensor: tf.Tensor) => tensor.dataSync()[0];

describe('the boundary model', () => {
  it('takes a row’s mean and variance from its heatmap', () => {
    const { mean, variance } = rowMoments(logOf([0.1, 0.2, 0.3, 0.4]));
    expect(valueOf(mean)).toBeCloseTo(2, 5);
    expect(valueOf(variance)).toBeCloseTo(1, 3);
  });

  // An error of 3 with a variance of 8: the Laplace scale is 2.
  it.each([
    ['laplace', 0, 2.886294], // 3/2 + ln 4
    ['laplace', 0.5, 4.081837],
    ['laplace', 1, 5.772589],
    ['gaussian', 0, 2.521159], // 9/16 + ln(16π)/2
    ['gaussian', 0.5, 7.130915],
    ['gaussian', 1, 20.169274],
  ] as const)('gives the %s NLL at β = %d as worked by hand', (likelihood, beta, expected) => {
    expect(valueOf(betaNll(tf.scalar(-3), tf.scalar(8), { likelihood, beta }))).toBeCloseTo(expected, 4);
  });

  it('passes no gradient through the β weight', () => {
    // With b = 2 held in the weight: 2 × (−3/b² + 1/b) × db/dσ², and db/dσ² = 1/(4b).
    const gradient = tf.grad((variance) =>
      betaNll(tf.scalar(3), variance, { likelihood: 'laplace', beta: 1 }),
    );
    expect(valueOf(gradient(tf.scalar(8)))).toBeCloseTo(-0.0625, 5);
  });

  it('gives the Jensen-Shannon divergence as worked by hand', () => {
    expect(valueOf(jensenShannon(logOf([0.5, 0.5]), logOf([0.9, 0.1])))).toBeCloseTo(0.101749, 5);
    expect(valueOf(jensenShannon(logOf([0.3, 0.7]), logOf([0.3, 0.7])))).toBeCloseTo(0, 6);
    expect(valueOf(jensenShannon(logOf([1, 1e-30]), logOf([1e-30, 1])))).toBeCloseTo(Math.LN2, 5);
  });

  it('regularises a row towards the template with its own moments', () => {
    // Mean 1 and variance 1/2, so b = 1/2 and the template is (e⁻², 1, e⁻²) normalised.
    const row = logOf([0.25, 0.5, 0.25]);
    const loss = (lambda: number) =>
      valueOf(
        rowLosses(row, tf.tensor2d([[1]]), { likelihood: 'laplace', beta: 0, lambda, crossEntropy: 0 }),
      );
    expect(loss(100) - loss(0)).toBeCloseTo(4.585, 1);
  });

  it.each(['laplace', 'gaussian'] as const)(
    'has a %s gradient that finite differences confirm',
    (likelihood) => {
      const { values, shape } = randomArray([1, 2, 9], 3, 2);
      const target = tf.tensor2d([[2.3, 6.6]]);
      const total = (logits: tf.Tensor) =>
        tf.sum(
          rowLosses(tf.logSoftmax(logits as tf.Tensor3D), target, {
            likelihood,
            beta: 0,
            lambda: 100,
            crossEntropy: 1,
          }),
        );
      const gradient = tf.grad(total)(tf.tensor(values, shape)).dataSync();

      const step = 5e-3;
      const at = (index: number, shift: number) =>
        valueOf(total(tf.tensor(values.with(index, values[index] + shift), shape)));
      values.forEach((_, index) => {
        expect(gradient[index]).toBeCloseTo((at(index, step) - at(index, -step)) / (2 * step), 2);
      });
    },
  );
});
