import * as tf from '@tensorflow/tfjs-core';
import { addBias, rectify } from '../backends/fused-ops.ts';
import type { Scope } from './scope.ts';

const HIDDEN_UNITS = 32;

/** [N,in] to [N,units]: what a 1×1 convolution does to each of N pixels. */
export function dense(scope: Scope, x: tf.Tensor, units: number, deviation?: number): tf.Tensor {
  const inputs = x.shape[1]!;
  const kernel = scope.parameter('kernel', [inputs, units], { deviation: deviation ?? inputs ** -0.5 });
  return addBias(tf.matMul(x, kernel), scope.parameter('bias', [units]));
}

/** Two dense layers, whose output starts small. */
export function perceptron(scope: Scope, x: tf.Tensor, units: number): tf.Tensor {
  const hidden = rectify(dense(scope.in('hidden'), x, HIDDEN_UNITS));
  return dense(scope.in('out'), hidden, units, 1 / HIDDEN_UNITS);
}
