// The PEP U-Net with mask logits for its head: with the paper's objective, and with a gate and an energy score.
// B: batch, S: samples, P: pixels, C: channels.
import * as tf from '@tensorflow/tfjs-core';
import { stopGradient } from '../backends/fused-ops.ts';
import type { Pep } from '../model/pep-part.ts';
import { perceptron } from './dense.ts';
import { draw } from './latent.ts';
import { crossEntropy, energyScore, maskNll } from './mask-losses.ts';
import { encodeImage, inferLatent, type Inferred, modulate } from './pep.ts';
import type { Scope } from './scope.ts';

/** The bound is taken for each pixel of the label, so that small and large objects weigh alike. */
const [LEAST_AREA, KL_WEIGHT] = [20, 0.02];
const [ENERGY_WEIGHT, GATE_WEIGHT] = [2, 1];
/** The outermost samples would lower the GED little and the IoU much, and some would be no outline at all. */
const REACH = 0.65;
const SURPRISE_GAIN = 4;

interface Seen extends ReturnType<typeof encodeImage> {
  /** The mask at the prior's mean. */
  expected: tf.Tensor; // [B,1,H,W]
}

function see(scope: Scope, image: tf.Tensor, pep: Pep): Seen {
  const encoded = encodeImage(scope, image, pep);
  const logits = modulate(scope, encoded.features, tf.expandDims(encoded.prior.mean, 1), pep);
  return { ...encoded, expected: stopGradient(tf.sigmoid(logits)) };
}

/** A training pass on the first of each image's labels. */
export function masksPass(
  scope: Scope,
  [image, labels, noise]: tf.Tensor[],
  pep: Pep,
): Seen & Inferred & { nll: tf.Tensor; area: tf.Tensor } {
  const seen = see(scope, image, pep);
  const mask = tf.slice(labels, [0, 0], [-1, 1]);
  const label = [mask, tf.mul(tf.sub(mask, seen.expected), SURPRISE_GAIN)].map((map) =>
    tf.reshape(map, [...seen.features.shape.slice(0, 3), 1]),
  );
  const inferred = inferLatent(scope, { image, label, noise }, seen.prior, pep);
  const nll = tf.reshape(maskNll(modulate(scope, seen.features, inferred.z, pep), mask), [-1]); // [B]
  return { ...seen, ...inferred, nll, area: tf.sum(mask, [1, 2, 3]) };
}

/** The negative evidence lower bound. */
export function paperLoss(scope: Scope, batch: tf.Tensor[], pep: Pep): tf.Tensor {
  const { nll, kl } = masksPass(scope, batch, pep);
  return tf.mean(tf.add(nll, kl));
}

/** The logit of a reader's marking anything, [B,1], from the expected mask's size, what lies in it and its setting. */
function gate(scope: Scope, { features, deepest, expected }: Seen): tf.Tensor {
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
  const bound = tf.add(tf.div(pass.nll, tf.add(pass.area, LEAST_AREA)), tf.mul(pass.kl, KL_WEIGHT));
  const energy = energyScore(modulate(scope, pass.features, draw(pass.prior, points), pep), labels, REACH);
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
  const seen = see(scope, image, pep);
  const logits = modulate(scope, seen.features, draw(seen.prior, points), pep);
  return gated ? [logits, tf.sigmoid(gate(scope, seen))] : [logits];
}
