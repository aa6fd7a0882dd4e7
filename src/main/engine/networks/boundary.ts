// Zech et al., "Uncertainty-Aware Pectoral Muscle Segmentation Based on Heteroscedastic Regression", MIDL 2025.
// B: batch, R: rows, C: columns, padding included.
import * as tf from '@tensorflow/tfjs-core';
import { stopGradient } from '../backends/fused-ops.ts';
import type { BoundaryLoss, Likelihood, UNetConfig } from '../model/boundary-part.ts';
import { convolve } from './layers.ts';
import type { Scope } from './scope.ts';
import { decode, encode } from './unet.ts';

const VARIANCE_FLOOR = 2e-4;

/** Logits of a strided network's feature maps, which hold `stride` columns each, to log-probabilities along each row. */
export function rowLogSoftmax(logits: tf.Tensor4D): tf.Tensor3D {
  const [batch, rows] = logits.shape;
  return tf.logSoftmax(tf.reshape<tf.Rank.R3>(logits, [batch, rows, -1])); // [B,R,C]
}

/** The log-heatmap, and the deepest features' means, which tell how familiar an image is. */
export function boundaryNetwork(
  scope: Scope,
  image: tf.Tensor4D,
  config: UNetConfig,
): { logH: tf.Tensor3D; summary: tf.Tensor } {
  const levels = encode(scope, image, config);
  const logits = convolve(scope.in('head'), decode(scope, levels), { channels: config.stride, size: 1 });
  return { logH: rowLogSoftmax(logits), summary: tf.mean(levels.at(-1)!, [1, 2]) };
}

function offsetsFrom(centre: tf.Tensor, columns: number): tf.Tensor {
  return tf.sub(tf.range(0, columns), tf.expandDims(centre, -1)); // [B,R,C]
}

export function rowMoments(logH: tf.Tensor3D): { mean: tf.Tensor; variance: tf.Tensor } {
  const columns = logH.shape[2];
  const h = tf.exp(logH);
  const mean = tf.sum(tf.mul(h, tf.range(0, columns)), -1); // [B,R]
  const variance = tf.sum(tf.mul(h, tf.square(offsetsFrom(mean, columns))), -1); // [B,R]
  return { mean, variance: tf.add(variance, VARIANCE_FLOOR) };
}

interface Family {
  /** The Laplace scale b, or the Gaussian variance. */
  spread: (variance: tf.Tensor) => tf.Tensor;
  /** −log density = energy + logNormaliser */
  energy: (offset: tf.Tensor, spread: tf.Tensor) => tf.Tensor;
  logNormaliser: (spread: tf.Tensor) => tf.Tensor;
}

const FAMILIES: Record<Likelihood, Family> = {
  laplace: {
    spread: (variance) => tf.sqrt(tf.mul(variance, 0.5)),
    energy: (offset, b) => tf.div(tf.abs(offset), b),
    logNormaliser: (b) => tf.log(tf.mul(b, 2)),
  },
  gaussian: {
    spread: (variance) => variance,
    energy: (offset, variance) => tf.div(tf.square(offset), tf.mul(variance, 2)),
    logNormaliser: (variance) => tf.mul(tf.log(tf.mul(variance, 2 * Math.PI)), 0.5),
  },
};

export function betaNll(
  error: tf.Tensor,
  variance: tf.Tensor,
  { likelihood, beta }: Pick<BoundaryLoss, 'likelihood' | 'beta'>,
): tf.Tensor {
  const family = FAMILIES[likelihood];
  const spread = family.spread(variance);
  const nll = tf.add(family.energy(error, spread), family.logNormaliser(spread));
  return tf.mul(stopGradient(tf.pow(spread, beta)), nll); // [B,R]
}

function logTemplate(mean: tf.Tensor, variance: tf.Tensor, columns: number, family: Family): tf.Tensor {
  const spread = tf.expandDims(family.spread(variance), -1);
  return tf.logSoftmax(tf.neg(family.energy(offsetsFrom(mean, columns), spread))); // [B,R,C]
}

export function jensenShannon(logP: tf.Tensor, logQ: tf.Tensor): tf.Tensor {
  const [p, q] = [tf.exp(logP), tf.exp(logQ)];
  const logMixture = tf.log(tf.add(tf.mul(tf.add(p, q), 0.5), 1e-12));
  const both = tf.add(tf.mul(p, tf.sub(logP, logMixture)), tf.mul(q, tf.sub(logQ, logMixture)));
  return tf.mul(tf.sum(both, -1), 0.5); // [B,R]
}

/** The loss of each row, given the true column of each. */
export function rowLosses(logH: tf.Tensor3D, target: tf.Tensor, loss: BoundaryLoss): tf.Tensor {
  const columns = logH.shape[2];
  const { mean, variance } = rowMoments(logH);
  let total = betaNll(tf.sub(target, mean), variance, loss);
  if (loss.lambda > 0) {
    const template = logTemplate(mean, variance, columns, FAMILIES[loss.likelihood]);
    total = tf.add(total, tf.mul(jensenShannon(logH, template), loss.lambda));
  }
  if (loss.crossEntropy > 0) {
    // The label's weight is shared between the two columns either side of it.
    const label = tf.relu(tf.sub(1, tf.abs(offsetsFrom(target, columns))));
    total = tf.sub(total, tf.mul(tf.sum(tf.mul(label, logH), -1), loss.crossEntropy));
  }
  return total; // [B,R]
}
