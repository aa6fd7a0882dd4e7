// Layers that stock tfjs builds, or differentiates, from many small ops. Each is given in tfjs ops, which any backend
// can run, and native-kernels.ts maps it to TensorFlow's own op.
import * as tf from '@tensorflow/tfjs-core';

export const NORMALISATION_EPSILON = 1e-5;

export type FusedOp = 'BatchNormalise' | 'Rectify' | 'AddBias';

function fused<Result extends tf.Tensor | tf.Tensor[]>(
  op: FusedOp,
  inputs: tf.NamedTensorMap,
  portable: () => Result,
): Result {
  return tf.getKernel(op, tf.getBackend()) ? tf.engine().runKernel<Result>(op, inputs) : portable();
}

/** Normalises [B,H,W,C] by the batch's own moments. Returns the result, the mean and the unbiased variance. */
export function batchNormalise(x: tf.Tensor4D, scale: tf.Tensor, offset: tf.Tensor): tf.Tensor[] {
  return fused('BatchNormalise', { x, scale, offset }, () => {
    const { mean, variance } = tf.moments(x, [0, 1, 2]);
    const gain = tf.mul(scale, tf.rsqrt(tf.add(variance, NORMALISATION_EPSILON)));
    const count = x.size / mean.size;
    return [tf.add(tf.mul(tf.sub(x, mean), gain), offset), mean, tf.mul(variance, count / (count - 1))];
  });
}

export function rectify<T extends tf.Tensor>(x: T): T {
  return fused('Rectify', { x }, () => tf.relu(x));
}

export function addBias<T extends tf.Tensor>(x: T, bias: tf.Tensor): T {
  return fused('AddBias', { x, bias }, () => tf.add<T>(x, bias));
}

export function stopGradient(x: tf.Tensor): tf.Tensor {
  const gradFunc = (dy: tf.Tensor): tf.Tensor => tf.zerosLike(dy);
  return tf.customGrad((input) => ({ value: tf.clone(input as tf.Tensor), gradFunc }))(x);
}
