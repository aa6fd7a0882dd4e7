// The PEP U-Net for a boundary. The backbone gives a heatmap with a softmax over each row, and a sample moves each
// row's mean by some multiple of that row's spread. So every sample is one curve, and it strays where the edge is unclear.
// B: batch, S: samples, R: rows, W: the heatmap's columns, C: channels.
import * as tf from '@tensorflow/tfjs-core';
import { stopGradient } from '../backends/fused-ops.ts';
import type { BoundaryLoss } from '../model/boundary-part.ts';
import type { AlternativesPart } from '../model/pep-part.ts';
import { rowLogSoftmax, rowLosses, rowMoments } from './boundary.ts';
import { draw } from './latent.ts';
import { convolve } from './layers.ts';
import { type Encoded, encodeImage, inferLatent, type Inferred, modulate } from './pep.ts';
import type { Scope } from './scope.ts';

type Design = Omit<AlternativesPart, 'weights'>;

const ROW_LOSS: BoundaryLoss = { likelihood: 'laplace', beta: 1, lambda: 0, crossEntropy: 0.3 };
const [KL_WEIGHT, BOUND_WEIGHT] = [0.05, 0.5];
/** Behind the chest wall the label is a continuation and nothing seen. */
const [HIDDEN_WEIGHT, HIDDEN_COLUMNS] = [0.1, 4];
/** Half-waves along the muscle, by which a row knows where on it it lies. */
const WAVES = [0, Math.PI, 2 * Math.PI];
/** The image's features start out as the lesser voice, since they are rough from row to row. */
const FEATURE_GAIN = 0.25;
const MOST_SURPRISE = 4;

interface Rows extends Encoded {
  logH: tf.Tensor3D;
  /** The mean and the Laplace scale of each row, in the heatmap's columns. No gradient passes through them. */
  mean: tf.Tensor; // [B,R]
  scale: tf.Tensor; // [B,R]
  /** From 0 behind the chest wall to 1 in front of it. */
  shown: tf.Tensor; // [B,R]
  waves: tf.Tensor; // [B,R,1,3]
}

const wallOf = ({ grid, pep }: Design): number => grid.padding / pep.backbone.stride - 0.5;

/** Its features, [B,R,1,C+3], are those that lie under each row's edge, and the waves. */
export function encodeRows(scope: Scope, image: tf.Tensor, design: Design): Rows {
  const { features: maps, prior } = encodeImage(scope, image, design.pep);
  const [batch, rows, columns] = maps.shape;
  const logH = rowLogSoftmax(convolve(scope.in('heatmap'), maps as tf.Tensor4D, { channels: 1, size: 1 }));
  const fixed = stopGradient(logH) as tf.Tensor3D;
  const { mean, variance } = rowMoments(fixed);

  const shown = tf.sigmoid(tf.mul(tf.sub(mean, wallOf(design)), 2));
  const above = tf.cumsum(shown, 1);
  const along = tf.div(above, tf.add(tf.sum(shown, 1, true), 1)); // [B,R]
  const waves = tf.cos(tf.mul(tf.reshape(along, [batch, rows, 1, 1]), WAVES));
  const underEdge = tf.matMul(
    tf.reshape(tf.exp(fixed), [-1, 1, columns]),
    tf.reshape(maps, [batch * rows, columns, -1]),
  );
  const features = tf.concat([tf.mul(tf.reshape(underEdge, [batch, rows, 1, -1]), FEATURE_GAIN), waves], 3);
  return { features, prior, logH, mean, scale: tf.sqrt(tf.mul(variance, 0.5)), shown, waves };
}

/**
 * How far each row moves, in Laplace scales, at standard normal points: [B,S,k] to [B,S,R,1]. The samples lean the way
 * that this network's own heatmap errs, which the boundary model's line does not share. Half the difference between
 * opposite points keeps their shapes and drops the lean.
 */
export function shiftsAt(
  scope: Scope,
  { features, prior }: Encoded,
  points: tf.Tensor,
  { pep }: Design,
): tf.Tensor {
  const at = (side: number): tf.Tensor => modulate(scope, features, draw(prior, tf.mul(points, side)), pep);
  return tf.mul(tf.sub(at(1), at(-1)), 0.5);
}

/** A training pass. The label comes in the grid's columns, and the heatmap's are `stride` times as wide. */
export function rowsPass(
  scope: Scope,
  [image, columns, noise]: tf.Tensor[],
  design: Design,
): Rows & Inferred & { target: tf.Tensor } {
  const rows = encodeRows(scope, image, design);
  const [batch, count, width] = rows.logH.shape;
  const target = tf.relu(tf.sub(tf.div(tf.add(columns, 0.5), design.pep.backbone.stride), 0.5)); // [B,R]
  const byRow = (values: tf.Tensor): tf.Tensor => tf.reshape(values, [batch, count, 1, 1]);
  const mask = tf.clipByValue(tf.sub(byRow(target), tf.reshape(tf.range(0, width), [-1, 1])), 0, 1);
  const surprise = tf.clipByValue(
    tf.div(tf.sub(target, rows.mean), rows.scale),
    -MOST_SURPRISE,
    MOST_SURPRISE,
  );
  const surprises = tf.tile(tf.mul(byRow(tf.mul(surprise, rows.shown)), rows.waves), [1, 1, width, 1]);
  return {
    ...rows,
    ...inferLatent(scope, { image, label: [mask, surprises], noise }, rows.prior, design.pep),
    target,
  };
}

/**
 * The heatmap's loss, the evidence lower bound, and the error of the nearest alternative. With one label an image the
 * bound alone lets the latent collapse; the last term spreads the alternatives over the mistakes that the heatmap makes.
 */
export function rowsLoss(scope: Scope, batch: tf.Tensor[], design: Design): tf.Tensor {
  const pass = rowsPass(scope, batch, design);
  const { logH, mean, scale, shown, target } = pass;
  const wall = wallOf(design);
  const seen = tf.clipByValue(tf.add(tf.div(tf.sub(target, wall), HIDDEN_COLUMNS), 1), HIDDEN_WEIGHT, 1);
  const heatmap = tf.mean(tf.mul(rowLosses(logH, target, ROW_LOSS), seen));

  // Errors count against what the heatmap expects, or the few hardest images would claim every alternative.
  const expected = tf.add(tf.sum(tf.mul(scale, shown), 1, true), 2); // [B,1]
  const bySample = (values: tf.Tensor): tf.Tensor => tf.reshape(values, [logH.shape[0], 1, -1, 1]);
  const depthOf = (columns: tf.Tensor): tf.Tensor => tf.relu(tf.sub(columns, wall));
  const errorOf = (shifts: tf.Tensor): tf.Tensor => {
    const columns = tf.add(bySample(mean), tf.mul(shifts, bySample(scale)));
    return tf.div(tf.sum(tf.abs(tf.sub(depthOf(columns), depthOf(bySample(target)))), [2, 3]), expected); // [B,S]
  };
  const reconstruction = tf.mean(errorOf(modulate(scope, pass.features, pass.z, design.pep)));
  const bound = tf.add(reconstruction, tf.mul(tf.mean(pass.kl), KL_WEIGHT));
  const nearest = tf.mean(tf.min(errorOf(shiftsAt(scope, pass, batch[3], design)), 1));
  return tf.addN([heatmap, tf.mul(bound, BOUND_WEIGHT), nearest]);
}
