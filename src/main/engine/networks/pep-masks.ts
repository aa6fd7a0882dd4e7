// The PEP U-Net with mask logits for its head: with the paper's objective, and with a gate and an energy score.
// B: batch, S: samples, P: pixels, C: channels.
import * as tf from '@tensorflow/tfjs-core';
import type { Pep } from '../model/pep-part.ts';
import { perceptron } from './dense.ts';
import { draw } from './latent.ts';
import { crossEntropy, energyScore, maskNll } from './mask-losses.ts';
import { encodeImage, logitsAt, type Pass, pepPass } from './pep.ts';
import type { Scope } from './scope.ts';

/** The bound is taken for each pixel of the label, so that small and large objects weigh alike. */
const [LEAST_AREA, KL_WEIGHT] = [20, 0.02];
const [ENERGY_WEIGHT, GATE_WEIGHT] = [2, 1];

export function masksPass(scope: Scope, [image, labels, noise]: tf.Tensor[], pep: Pep): Pass {
  const label = tf.slice(labels, [0, 0], [-1, 1]);
  return pepPass(scope, { image, label, noise, maskOf: tf.sigmoid }, pep);
}

/** The negative evidence lower bound. */
export function paperLoss(scope: Scope, batch: tf.Tensor[], pep: Pep): tf.Tensor {
  const { reconstruction, kl } = masksPass(scope, batch, pep);
  return tf.add(tf.mean(maskNll(reconstruction, batch[1])), tf.mean(kl));
}

/** The logit of a reader's marking anything, [B,1], from the expected mask's size, what lies in it and its setting. */
function gate(
  scope: Scope,
  { features, deepest, expected }: Pick<Pass, 'features' | 'deepest' | 'expected'>,
): tf.Tensor {
  const [batch, , , channels] = features.shape;
  const mask = tf.reshape(expected, [batch, 1, -1]); // [B,1,P]
  const area = tf.add(tf.sum(mask, 2), 1); // [B,1]
  const inside = tf.reshape(tf.matMul(mask, tf.reshape(features, [batch, -1, channels])), [batch, -1]); // [B,C]
  const signs = [tf.div(inside, area), tf.sub(tf.log(area), 4), tf.mean(deepest, [1, 2])];
  return perceptron(scope.in('gate'), tf.concat(signs, 1), 1);
}

/** Fits the shapes to the masks that are not empty, and the gate to how many of those there are. */
export function gatedLoss(scope: Scope, batch: tf.Tensor[], pep: Pep): tf.Tensor {
  const [, labels, , points, presence] = batch;
  const pass = masksPass(scope, batch, pep);
  const label = tf.slice(labels, [0, 0], [-1, 1]);
  const perPixel = tf.div(maskNll(pass.reconstruction, label), tf.add(tf.sum(label, [2, 3]), LEAST_AREA));
  const bound = tf.add(tf.reshape(perPixel, [-1]), tf.mul(pass.kl, KL_WEIGHT));
  const energy = energyScore(logitsAt(scope, pass.features, draw(pass.prior, points), pep), labels);
  const shapes = tf.mul(tf.add(bound, tf.mul(energy, ENERGY_WEIGHT)), tf.reshape(tf.ceil(presence), [-1]));
  return tf.add(tf.mean(shapes), tf.mul(tf.mean(crossEntropy(gate(scope, pass), presence)), GATE_WEIGHT));
}

/** Logits at standard normal points, [B,S,k], and the chance that a reader marks anything. */
export function sampleMasks(
  scope: Scope,
  [image, points]: tf.Tensor[],
  pep: Pep,
  gated: boolean,
): tf.Tensor[] {
  const encoded = encodeImage(scope, image, pep);
  const { features, prior } = encoded;
  const logits = logitsAt(scope, features, draw(prior, points), pep);
  if (!gated) return [logits];
  const expected = tf.sigmoid(logitsAt(scope, features, tf.expandDims(prior.mean, 1), pep));
  return [logits, tf.sigmoid(gate(scope, { ...encoded, expected }))];
}
