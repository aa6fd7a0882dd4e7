// Jordan et al., "Muon: An optimizer for hidden layers in neural networks", 2024.
import * as tf from '@tensorflow/tfjs-core';

/** An odd polynomial that drives every singular value under 1 to about 1 in a few rounds. */
const [LINEAR, CUBIC, QUINTIC, ROUNDS] = [3.4445, -4.775, 2.0315, 5];
/** Fewer channels mean an image or logits, whose layers do better under AdamW. */
const FEWEST_CHANNELS = 8;

export function isHiddenKernel({ shape }: tf.Tensor): boolean {
  return shape.length === 4 && Math.min(shape[2], shape[3]) >= FEWEST_CHANNELS;
}

/** A kernel's update with all its directions made about as long, and its values about 1 in size, as AdamW's are at most. */
export function orthogonalise(update: tf.Tensor): tf.Tensor {
  const channels = update.shape.at(-1)!;
  const norm = tf.add(tf.sqrt(tf.sum(tf.square(update))), 1e-12);
  let x = tf.reshape(tf.div(update, norm), [-1, channels]);
  for (let round = 0; round < ROUNDS; round++) {
    const gram = tf.matMul(x, x, true, false);
    const higher = tf.add(tf.mul(gram, CUBIC), tf.mul(tf.matMul(gram, gram), QUINTIC));
    x = tf.add(tf.mul(x, LINEAR), tf.matMul(x, higher));
  }
  return tf.reshape(tf.mul(x, Math.sqrt(update.size / channels)), update.shape);
}
