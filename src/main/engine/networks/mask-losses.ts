// B: batch, S: samples, R: readers.
import * as tf from '@tensorflow/tfjs-core';

/** Binary cross-entropy, element by element. */
export function crossEntropy(logits: tf.Tensor, labels: tf.Tensor): tf.Tensor {
  return tf.sub(tf.softplus(logits), tf.mul(logits, labels));
}

/** −log p(label) for each sample: [B,S,H,W] and [B,1,H,W] to [B,S]. */
export function maskNll(logits: tf.Tensor, label: tf.Tensor): tf.Tensor {
  return tf.sum(crossEntropy(logits, label), [2, 3]);
}

/** 1 − IoU, from the sum of two masks' areas and the area in which they differ. Two equal grey masks are at 0. */
function distance(areas: tf.Tensor, differing: tf.Tensor): tf.Tensor {
  return tf.div(tf.mul(differing, 2), tf.maximum(tf.add(areas, differing), 1));
}

/**
 * The generalised energy distance between independent samples and the readers, less the readers' own term. [B]
 * Each sample is compared with one other. Greyness earns nothing, so the optimum has crisp masks that differ as the
 * readers' do; thresholded masks with a straight-through gradient drift to grey instead. With a `reach` under 1,
 * the best samples are that central share of the masks that readers might draw.
 */
export function energyScore(logits: tf.Tensor, labels: tf.Tensor, reach: number): tf.Tensor {
  const [batch, count] = logits.shape;
  const samples = tf.reshape(tf.sigmoid(logits), [batch, count, -1]); // [B,S,pixels]
  const reads = tf.reshape(labels, [batch, labels.shape[1]!, -1]); // [B,R,pixels]
  const areas = tf.add(tf.sum(samples, 2, true), tf.expandDims(tf.sum(reads, 2), 1)); // [B,S,R]
  const toReaders = distance(areas, tf.sub(areas, tf.mul(tf.matMul(samples, reads, false, true), 2)));

  const [these, those] = tf.split(samples, 2, 1);
  const between = distance(tf.sum(tf.add(these, those), 2), tf.sum(tf.abs(tf.sub(these, those)), 2)); // [B,S/2]
  return tf.sub(tf.mul(tf.mean(toReaders, [1, 2]), 2), tf.mul(tf.mean(between, 1), reach));
}
