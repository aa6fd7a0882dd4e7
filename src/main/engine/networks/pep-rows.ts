// The PEP U-Net with a heatmap for its head: a softmax over each row, so that every sample is one curve.
// B: batch, S: samples, R: rows, C: the heatmap's columns.
import * as tf from '@tensorflow/tfjs-core';
import type { BoundaryLoss } from '../model/boundary-part.ts';
import type { AlternativesPart } from '../model/pep-part.ts';
import { rowLosses } from './boundary.ts';
import { draw } from './latent.ts';
import { type Encoded, logitsAt, type Pass, pepPass } from './pep.ts';
import type { Scope } from './scope.ts';

type Design = Omit<AlternativesPart, 'weights'>;

const ROW_LOSS: BoundaryLoss = { likelihood: 'laplace', beta: 1, lambda: 0, crossEntropy: 0.15 };
const [KL_WEIGHT, NEAREST_WEIGHT] = [0.01, 2];
/** Behind the chest wall the label is a continuation and nothing seen, so the latent is not to be spent on it. */
const [HIDDEN_WEIGHT, HIDDEN_COLUMNS] = [0.05, 2];

function meanColumns(logits: tf.Tensor): tf.Tensor {
  return tf.sum(tf.mul(tf.softmax(logits), tf.range(0, logits.shape[3]!)), -1); // [B,S,R]
}

/** Each sample's column in each row, for standard normal points [B,S,k]. */
export function columnsAt(
  scope: Scope,
  { features, prior }: Encoded,
  points: tf.Tensor,
  { pep }: Design,
): tf.Tensor {
  return meanColumns(logitsAt(scope, features, draw(prior, points), pep));
}

/** From the grid's columns to the heatmap's, which are `stride` times as wide. */
function onHeatmap(columns: tf.Tensor, { pep }: Design): tf.Tensor {
  return tf.relu(tf.sub(tf.div(tf.add(columns, 0.5), pep.backbone.stride), 0.5));
}

export function rowsPass(scope: Scope, [image, columns, noise]: tf.Tensor[], design: Design): Pass {
  const across = tf.range(0, image.shape[2]! / design.pep.backbone.stride);
  const fill = (edge: tf.Tensor): tf.Tensor => tf.clipByValue(tf.sub(tf.expandDims(edge, -1), across), 0, 1);
  const label = fill(tf.expandDims(onHeatmap(columns, design), 1));
  return pepPass(scope, { image, label, noise, maskOf: (logits) => fill(meanColumns(logits)) }, design.pep);
}

/**
 * The evidence lower bound, and the error of the nearest alternative. With one label an image the bound alone lets the
 * latent collapse; the second term spreads the alternatives over the mistakes that the network makes on such an image.
 */
export function rowsLoss(scope: Scope, batch: tf.Tensor[], design: Design): tf.Tensor {
  const [, columns, , points] = batch;
  const pass = rowsPass(scope, batch, design);
  const target = onHeatmap(columns, design); // [B,R]
  const hiddenFrom = design.grid.padding / design.pep.backbone.stride - HIDDEN_COLUMNS;

  const logH = tf.logSoftmax(
    tf.reshape<tf.Rank.R3>(pass.reconstruction, [target.shape[0], target.shape[1]!, -1]),
  );
  const shown = tf.clipByValue(tf.sub(target, hiddenFrom), HIDDEN_WEIGHT, 1);
  const bound = tf.add(
    tf.mean(tf.mul(rowLosses(logH, target, ROW_LOSS), shown)),
    tf.mul(tf.mean(pass.kl), KL_WEIGHT),
  );

  const depthOf = (edge: tf.Tensor): tf.Tensor => tf.relu(tf.sub(edge, hiddenFrom));
  const misses = tf.sub(depthOf(columnsAt(scope, pass, points, design)), depthOf(tf.expandDims(target, 1)));
  const nearest = tf.min(tf.mean(tf.abs(misses), -1), 1); // [B]
  return tf.add(bound, tf.mul(tf.mean(nearest), NEAREST_WEIGHT));
}
