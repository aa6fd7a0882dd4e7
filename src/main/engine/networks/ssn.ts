// Monteiro et al., "Stochastic Segmentation Networks", NeurIPS 2020: the logits of all pixels are one normal variable,
// with a low-rank covariance plus a diagonal. Told who the reader is, it is the cSSN of Zepf et al., 2023.
// B: batch, S: samples, P: pixels, C: channels.
import * as tf from '@tensorflow/tfjs-core';
import { rectify } from '../backends/fused-ops.ts';
import type { Ssn } from '../model/mask-part.ts';
import { dense } from './dense.ts';
import { convolve } from './layers.ts';
import { maskNll } from './mask-losses.ts';
import { FIRST_LOGIT } from './mask-unet.ts';
import type { Scope } from './scope.ts';
import { decode, encode } from './unet.ts';

/** Keeps the noise small at first, when it would drown the mean's gradient. */
const NOISE_GAIN = 0.3;

/**
 * Samples of the logits, [B,S,H,W]. `style` is one-hot, [B,styles]; `shared`, [B,S,rank], and `own`, [B,S,P], are
 * standard normal. One image may stand for the whole batch.
 */
export function ssnLogits(scope: Scope, [image, style, shared, own]: tf.Tensor[], ssn: Ssn): tf.Tensor {
  const features = decode(scope, encode(scope, image as tf.Tensor4D, ssn.backbone));
  const [batch, [, rows, columns, channels]] = [style.shape[0], features.shape];
  const leaning = tf.reshape(dense(scope.in('style'), style, channels, 0.1), [batch, 1, 1, channels]);
  const hidden = rectify(
    tf.add<tf.Tensor4D>(convolve(scope.in('hidden'), features, { channels, size: 1 }), leaning),
  );
  const output = (name: string, size: number, bias = 0): tf.Tensor =>
    convolve(scope.in(name), hidden, { channels: size, size: 1, bias });

  const mean = tf.reshape(output('mean', 1, FIRST_LOGIT), [batch, 1, -1]); // [B,1,P]
  const deviation = tf.softplus(tf.reshape(output('diagonal', 1), [batch, 1, -1]));
  const factor = tf.reshape(output('factor', ssn.rank), [batch, -1, ssn.rank]); // [B,P,rank]
  const noise = tf.add(tf.matMul(shared, factor, false, true), tf.mul(own, deviation)); // [B,S,P]
  return tf.reshape(tf.add(mean, tf.mul(noise, NOISE_GAIN)), [batch, -1, rows, columns]);
}

/** A Monte Carlo estimate of −log p(label | image). */
export function ssnLoss(scope: Scope, [label, ...inputs]: tf.Tensor[], ssn: Ssn): tf.Tensor {
  const nll = maskNll(ssnLogits(scope, inputs, ssn), label); // [B,S]
  return tf.sub(Math.log(nll.shape[1]!), tf.mean(tf.logSumExp(tf.neg(nll), 1)));
}
