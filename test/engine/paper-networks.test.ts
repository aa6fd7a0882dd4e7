import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, it } from 'vitest';
import { paperRecipe } from '#engine/methods/boundary-recipes.ts';
import { ENSEMBLE_RECIPE } from '#engine/methods/train-ensemble.ts';
import { boundaryNetwork } from '#engine/networks/boundary.ts';
import { denseNet } from '#engine/networks/densenet.ts';
import type { Scope } from '#engine/networks/scope.ts';
import { slotsOf } from '#engine/training/slots.ts';
import { sum } from '#shared/statistics.ts';
import { randomArray, useTensorflow } from '#test/support/tensorflow.ts';

beforeAll(useTensorflow);

it.each([
  [
    'heatmap U-Net',
    (scope: Scope, x: tf.Tensor4D) => boundaryNetwork(scope, x, paperRecipe('laplace', 1).network).logH,
  ],
  ['DenseNet', (scope: Scope, x: tf.Tensor4D) => denseNet(scope, x, ENSEMBLE_RECIPE).columns],
])('gives Zech et al.’s %s about 450,000 parameters', (_, network) => {
  const slots = slotsOf(
    (scope, [image]) => network(scope, image as tf.Tensor4D),
    [randomArray([1, 128, 160, 1])],
  );
  const sizes = slots
    .filter(({ kind }) => kind === 'parameter')
    .map(({ shape }) => tf.util.sizeFromShape(shape));
  expect(Math.abs(sum(sizes) / 450_000 - 1)).toBeLessThan(0.1);
});
