// B: batch, S: samples, R: readers.
import * as tf from '@tensorflow/tfjs-core';
import { stopGradient } from '../backends/fused-ops.ts';

/** Binary cross-entropy, element by element. */
export function crossEntropy(logits: tf.Tensor, labels: tf.Tensor): tf.Tensor {
  return tf.sub(tf.softplus(logits), tf.mul(logits, labels));
}

/** −log p(label) for each sample: [B,S,H,W] and [B,1,H,W] to [B,S]. */
export function maskNll(logits: tf.Tensor, label: tf.Tensor): tf.Tensor {
  return tf.sum(crossEntropy(logits, label), [2, 3]);
}

/** The thresholded mask, with the sigmoid's gradient (Bengio et al., 2013). A soft one could pass greyness off as variety. */
function hardMasks(logits: tf.Tensor): tf.Tensor {
  const soft = tf.sigmoid(logits);
  return tf.add(soft, stopGradient(tf.sub(tf.round(soft), soft)));
}

/** The mean of 1 − IoU over all pairs of [B,S,pixels] and [B,R,pixels]. */
function meanDistance(a: tf.Tensor, b: tf.Tensor): tf.Tensor {
  const both = tf.matMul(a, b, false, true); // [B,S,R]
  const either = tf.sub(tf.add(tf.sum(a, 2, true), tf.expandDims(tf.sum(b, 2), 1)), both);
  return tf.mean(tf.div(tf.sub(either, both), tf.maximum(either, 1)), [1, 2]);
}

/**
 * The generalised energy distance between independent samples and the readers, less the readers' own term. [B]
 * `repulsion` weighs the reward for samples that differ; the distance itself has 1.
 */
export function energyScore(logits: tf.Tensor, labels: tf.Tensor, repulsion: number): tf.Tensor {
  const [batch, count] = logits.shape;
  const samples = tf.reshape(hardMasks(logits), [batch, count, -1]);
  const toReaders = meanDistance(samples, tf.reshape(labels, [batch, labels.shape[1]!, -1]));
  return tf.sub(
    tf.mul(toReaders, 2),
    tf.mul(meanDistance(samples, samples), (repulsion * count) / (count - 1)),
  );
}
