// Li et al., "PCA-Enhanced Probabilistic U-Net for Effective Ambiguous Medical Image Segmentation", which extends
// Kohl et al., "A Probabilistic U-Net for Segmentation of Ambiguous Images", NeurIPS 2018.
// B: batch, S: samples, H×W×C: the backbone's features, D: latent dimensions, k: principal components.
import * as tf from '@tensorflow/tfjs-core';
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
export function modulate(scope: Scope, features: tf.Tensor, z: tf.Tensor, pep: Pep): tf.Tensor {
  const [batch, rows, columns, channels] = features.shape;
  const compact = tf.reshape(z, [-1, z.shape[2]!]);
  const input = pep.latent.reprojects ? reproject(compact, pep.projection) : compact;
  // Named by its size: without reprojection, the adapter that learnt on all D dimensions is of no use after the PCA.
  const adapter = scope.in(`adapter${input.shape[1]}`);
  const modulation = tf.reshape(perceptron(adapter, input, channels + 1), [batch, -1, channels + 1]);
  const [change, bias] = tf.split(modulation, [channels, 1], 2);
  const gains = tf.add(change, scope.parameter('gains', [channels], { mean: -0.2, deviation: 0.3 })); // [B,S,C]
  const sums = tf.matMul(gains, tf.reshape(features, [batch, -1, channels]), false, true);
  return tf.reshape(tf.add(sums, bias), [batch, -1, rows, columns]); // [B,S,H,W]
}

export interface Inferred {
  posterior: DiagonalGaussian;
  kl: tf.Tensor; // [B]
  /** One sample from the projected posterior. */
  z: tf.Tensor; // [B,1,k]
}

export interface Lesson {
  image: tf.Tensor;
  /** Maps of the label, and of how it departs from what was expected, which a small network could hardly find. */
  label: tf.Tensor[]; // [B,H,W,any]
  noise: tf.Tensor; // [B,1,k]
}

export function inferLatent(
  scope: Scope,
  { image, label, noise }: Lesson,
  prior: Gaussian,
  pep: Pep,
): Inferred {
  const seen = tf.concat([atFeatureSize(image, pep), ...label], 3);
  const posterior = gaussianNetwork(scope.in('posterior'), seen, pep);
  const compact = project(posterior, pep.projection);
  return { posterior, kl: klDivergence(compact, prior), z: draw(compact, noise) };
}
