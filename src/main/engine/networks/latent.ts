// The latent space of Li et al.'s PEP U-Net, equations 1 to 3.
// B: batch, S: samples, D: latent dimensions, k: principal components.
import * as tf from '@tensorflow/tfjs-core';
import { range } from '#shared/statistics.ts';
import type { Projection } from '../model/pep-part.ts';

export interface DiagonalGaussian {
  mean: tf.Tensor; // [B,D]
  variance: tf.Tensor; // [B,D]
}

export interface Gaussian {
  mean: tf.Tensor; // [B,k]
  /** The covariance's lower Cholesky factor. */
  root: tf.Tensor; // [B,k,k]
}

const rowOf = (matrices: tf.Tensor, row: number): tf.Tensor => tf.slice(matrices, [0, row, 0], [-1, 1, -1]);
const columnOf = (matrices: tf.Tensor, column: number): tf.Tensor =>
  tf.slice(matrices, [0, 0, column], [-1, -1, 1]);

/** tfjs has no factorisation that it can differentiate. This one takes a column off the whole batch at a time. */
function cholesky(covariance: tf.Tensor): tf.Tensor {
  let rest = covariance;
  const columns = range(0, covariance.shape[1]!).map((j) => {
    const unscaled = columnOf(rest, j);
    const column = tf.div(unscaled, tf.sqrt(rowOf(unscaled, j)));
    rest = tf.sub(rest, tf.matMul(column, column, false, true));
    return column;
  });
  return tf.concat(columns, 2);
}

/** L⁻¹X, by forward substitution. */
function solveLower(lower: tf.Tensor, x: tf.Tensor): tf.Tensor {
  let rest = x;
  const rows = range(0, lower.shape[1]!).map((j) => {
    const column = columnOf(lower, j);
    const row = tf.div(rowOf(rest, j), rowOf(column, j));
    rest = tf.sub(rest, tf.matMul(column, row));
    return row;
  });
  return tf.concat(rows, 1);
}

function logDeterminant(lower: tf.Tensor): tf.Tensor {
  const axes = range(0, lower.shape[1]!);
  const identity = axes.map((i) => axes.map((j) => Number(i === j)));
  return tf.sum(tf.log(tf.sum(tf.mul(lower, identity), -1)), -1);
}

/** N(Uᵀ(μ − m), UᵀΣU), whose covariance is full although Σ is diagonal. */
export function project({ mean, variance }: DiagonalGaussian, { basis, centre }: Projection): Gaussian {
  const k = basis[0].length;
  const outerProducts = basis.map((row) => row.flatMap((a) => row.map((b) => a * b))); // [D,k·k]
  const covariance = tf.reshape(tf.matMul(variance, outerProducts), [-1, k, k]);
  return { mean: tf.matMul(tf.sub(mean, centre), basis), root: cholesky(covariance) };
}

/** Inverse latent space reprojection: Uz + m, from [N,k] to [N,D]. */
export function reproject(z: tf.Tensor, { basis, centre }: Projection): tf.Tensor {
  return tf.add(tf.matMul(z, basis, false, true), centre);
}

/** Turns standard normal points, [B,S,k], into samples of the same shape. */
export function draw({ mean, root }: Gaussian, noise: tf.Tensor): tf.Tensor {
  return tf.add(tf.expandDims(mean, 1), tf.matMul(noise, root, false, true));
}

/** KL(q ‖ p) for each of the batch. */
export function klDivergence(q: Gaussian, p: Gaussian): tf.Tensor {
  const shift = tf.expandDims(tf.sub(q.mean, p.mean), 2);
  const whitened = solveLower(p.root, tf.concat([q.root, shift], 2)); // [B,k,k+1]
  const spread = tf.mul(tf.sub(tf.sum(tf.square(whitened), [1, 2]), q.mean.shape[1]!), 0.5);
  return tf.add(spread, tf.sub(logDeterminant(p.root), logDeterminant(q.root)));
}
