// The plain U-Net of Li et al.'s comparison: one mask, whatever the readers' differences.
import * as tf from '@tensorflow/tfjs-core';
import type { UNetConfig } from '../model/boundary-part.ts';
import { convolve } from './layers.ts';
import type { Scope } from './scope.ts';
import { decode, encode } from './unet.ts';

/** Most pixels are background. */
export const FIRST_LOGIT = -2;

export function maskLogits(scope: Scope, image: tf.Tensor, backbone: UNetConfig): tf.Tensor {
  const features = decode(scope, encode(scope, image as tf.Tensor4D, backbone));
  const [batch, rows, columns] = features.shape;
  const logits = convolve(scope.in('head'), features, { channels: 1, size: 1, bias: FIRST_LOGIT });
  return tf.reshape(logits, [batch, 1, rows, columns]);
}
