import * as tf from '@tensorflow/tfjs-core';
import { addBias, batchNormalise, NORMALISATION_EPSILON, rectify } from '../backends/fused-ops.ts';
import type { Scope, Start } from './scope.ts';

export interface Convolution {
  channels: number;
  size?: number;
  stride?: number;
}

function startFor(fanIn: number): Start {
  return { deviation: Math.sqrt(1 / (3 * fanIn)) };
}

function kernelFor(scope: Scope, x: tf.Tensor4D, { channels, size = 3 }: Convolution): tf.Tensor4D {
  const inputs = x.shape[3];
  return scope.parameter(
    'kernel',
    [size, size, inputs, channels],
    startFor(size * size * inputs),
  ) as tf.Tensor4D;
}

export function convolve(scope: Scope, x: tf.Tensor4D, layer: Convolution & { bias?: number }): tf.Tensor4D {
  const bias = scope.parameter('bias', [layer.channels], { mean: layer.bias });
  return addBias(tf.conv2d(x, kernelFor(scope, x, layer), layer.stride ?? 1, 'same'), bias);
}

/** A linear layer that can take a gain and a bias for each channel into its own weights. */
type Foldable = (fold?: { gain: tf.Tensor; bias: tf.Tensor }) => tf.Tensor4D;

/** Batch normalisation and ReLU. Outside training, the normalisation is folded into the layer before it. */
function normalised(scope: Scope, channels: number, layer: Foldable): tf.Tensor4D {
  const scale = scope.parameter('scale', [channels], { mean: 1 });
  const offset = scope.parameter('offset', [channels]);
  const mean = scope.statistic('mean', [channels]);
  const variance = scope.statistic('variance', [channels], { mean: 1 });

  const { observe } = scope.store;
  if (observe) {
    const [y, batchMean, batchVariance] = batchNormalise(layer(), scale, offset);
    observe(scope.pathOf('mean'), batchMean);
    observe(scope.pathOf('variance'), batchVariance);
    return rectify(y as tf.Tensor4D);
  }
  const gain = tf.mul(scale, tf.rsqrt(tf.add(variance, NORMALISATION_EPSILON)));
  return rectify(layer({ gain, bias: tf.sub(offset, tf.mul(mean, gain)) }));
}

function convolution(scope: Scope, x: tf.Tensor4D, layer: Convolution): Foldable {
  const kernel = kernelFor(scope, x, layer);
  const apply = (weights: tf.Tensor4D): tf.Tensor4D => tf.conv2d(x, weights, layer.stride ?? 1, 'same');
  return (fold) => (fold ? addBias(apply(tf.mul(kernel, fold.gain)), fold.bias) : apply(kernel));
}

export function convolveNormalised(scope: Scope, x: tf.Tensor4D, layer: Convolution): tf.Tensor4D {
  return normalised(scope, layer.channels, convolution(scope, x, layer));
}

/** Which of a kernel's 3 taps see one coarse pixel, from each of the 4 fine pixels around it. */
const TAPS = [
  [0, 0, 1],
  [0, 1, 1],
  [1, 1, 0],
  [1, 0, 0],
];
const TAPS_2D = TAPS.flatMap((row) => TAPS.map((column) => row.flatMap((a) => column.map((b) => a * b))));

/**
 * Nearest-neighbour upsampling by 2 and then a 3×3 convolution, whose kernel is [3,3,out,in]. Summing the taps that
 * fall on one coarse pixel makes the two a single transposed convolution, with 4 multiplications in place of 9.
 */
export function convolveUpsampled(coarse: tf.Tensor4D, kernel: tf.Tensor): tf.Tensor4D {
  const [batch, rows, columns, inputs] = coarse.shape;
  const summed = tf.reshape<tf.Rank.R4>(tf.matMul(TAPS_2D, tf.reshape(kernel, [9, -1])), [4, 4, -1, inputs]);
  return tf.conv2dTranspose(coarse, summed, [batch, 2 * rows, 2 * columns, summed.shape[2]], 2, 'same');
}

/** `convolveNormalised` on the upsampled coarse maps concatenated with the fine ones, without making either. */
export function mergeNormalised(scope: Scope, coarse: tf.Tensor4D, fine: tf.Tensor4D): tf.Tensor4D {
  const [channels, inputs] = [fine.shape[3], coarse.shape[3]];
  const kernel = scope.parameter('coarse', [3, 3, channels, inputs], startFor(9 * inputs));
  const fromFine = convolution(scope, fine, { channels });
  return normalised(scope, channels, (fold) =>
    tf.add(
      fromFine(fold),
      convolveUpsampled(coarse, fold ? tf.mul(kernel, tf.reshape(fold.gain, [-1, 1])) : kernel),
    ),
  );
}
