// Li et al., "PCA-Enhanced Probabilistic U-Net for Effective Ambiguous Medical Image Segmentation", which extends
// Kohl et al., "A Probabilistic U-Net for Segmentation of Ambiguous Images", NeurIPS 2018.
// B: batch, S: samples, H×W×C: the backbone's features, D: latent dimensions, k: principal components.
import * as tf from '@tensorflow/tfjs-core';
import { stopGradient } from '../backends/fused-ops.ts';
import type { Pep } from '../model/pep-part.ts';
import { perceptron } from './dense.ts';
import { type DiagonalGaussian, draw, type Gaussian, klDivergence, project, reproject } from './latent.ts';
import type { Scope } from './scope.ts';
import { decode, encode } from './unet.ts';

/** Keeps the projected covariances well enough conditioned for float32. */
const MOST_LOG_VARIANCE = 6;

/** All that depends on the image alone, so that it is worked out once for any number of samples. */
export interface Encoded {
  features: tf.Tensor; // [B,H,W,C]
  prior: Gaussian;
}

function atFeatureSize(image: tf.Tensor, { backbone: { stride } }: Pep): tf.Tensor {
  return stride > 1 ? tf.avgPool(image as tf.Tensor4D, stride, stride, 'valid') : image;
}

function gaussianNetwork(scope: Scope, input: tf.Tensor, { encoder, latent }: Pep): DiagonalGaussian {
  const summary = tf.mean(encode(scope, input as tf.Tensor4D, encoder).at(-1)!, [1, 2]);
  const [mean, raw] = tf.split(perceptron(scope, summary, 2 * latent.dimensions), 2, 1); // [B,D]
  return { mean, variance: tf.exp(tf.mul(tf.tanh(tf.div(raw, MOST_LOG_VARIANCE)), MOST_LOG_VARIANCE)) };
}

export function encodeImage(scope: Scope, image: tf.Tensor, pep: Pep): Encoded & { deepest: tf.Tensor } {
  const backbone = scope.in('backbone');
  const levels = encode(backbone, image as tf.Tensor4D, pep.backbone);
  const prior = project(gaussianNetwork(scope.in('prior'), atFeatureSize(image, pep), pep), pep.projection);
  return { features: decode(backbone, levels), prior, deepest: levels.at(-1)! };
}

/**
 * The adapter turns each sample, [B,S,k], into a gain for every feature and a bias. Modulating the features and
 * summing them is then one matrix product, however many samples there are.
 */
export function logitsAt(scope: Scope, features: tf.Tensor, z: tf.Tensor, pep: Pep): tf.Tensor {
  const [batch, rows, columns, channels] = features.shape;
  const compact = tf.reshape(z, [-1, z.shape[2]!]);
  const input = pep.latent.reprojects ? reproject(compact, pep.projection) : compact;
  const adapter = scope.in(`adapter${input.shape[1]}`);
  const modulation = tf.reshape(perceptron(adapter, input, channels + 1), [batch, -1, channels + 1]);
  const [change, bias] = tf.split(modulation, [channels, 1], 2);
  const gains = tf.add(change, scope.parameter('gains', [channels], { mean: -0.2, deviation: 0.3 })); // [B,S,C]
  const logits = tf.matMul(gains, tf.reshape(features, [batch, -1, channels]), false, true);
  return tf.reshape(tf.add(logits, bias), [batch, -1, rows, columns]); // [B,S,H,W]
}

export interface Pass extends ReturnType<typeof encodeImage> {
  /** The mask at the prior's mean, [B,1,H,W], through which no gradient passes. */
  expected: tf.Tensor;
  posterior: DiagonalGaussian;
  kl: tf.Tensor; // [B]
  /** Logits of one sample from the posterior. */
  reconstruction: tf.Tensor; // [B,1,H,W]
}

export interface Lesson {
  image: tf.Tensor;
  label: tf.Tensor; // [B,1,H,W]
  noise: tf.Tensor; // [B,1,k]
  /** Turns logits into a mask like the label. */
  maskOf: (logits: tf.Tensor) => tf.Tensor;
}

/** A training pass. The posterior is also shown where the label departs from what was expected, which it could hardly find. */
export function pepPass(scope: Scope, { image, label, noise, maskOf }: Lesson, pep: Pep): Pass {
  const encoded = encodeImage(scope, image, pep);
  const { features, prior } = encoded;
  const expected = stopGradient(maskOf(logitsAt(scope, features, tf.expandDims(prior.mean, 1), pep)));
  const masks = [label, tf.mul(tf.sub(label, expected), 4)].map((mask) =>
    tf.reshape(mask, [...features.shape.slice(0, 3), 1]),
  );
  const seen = tf.concat([atFeatureSize(image, pep), ...masks], 3);
  const posterior = gaussianNetwork(scope.in('posterior'), seen, pep);
  const compact = project(posterior, pep.projection);
  const reconstruction = logitsAt(scope, features, draw(compact, noise), pep);
  return { ...encoded, expected, posterior, kl: klDivergence(compact, prior), reconstruction };
}
