import * as tf from '@tensorflow/tfjs-core';
import type { BoundaryRecipe } from '../model/boundary-part.ts';
import { boundaryNetwork, rowLosses } from '../networks/boundary.ts';
import type { PectoralExample } from '../training/example.ts';
import { fit, type Fitting } from '../training/fit.ts';
import { pectoralBatch } from '../training/pectoral-batch.ts';
import type { Loss } from '../training/slots.ts';

/** Rows whose label lies far behind the chest wall are a continuation and nothing seen, so they count for less. */
const [HIDDEN_WEIGHT, HIDDEN_COLUMNS] = [0.15, 8];

export function heatmapLoss(
  logH: tf.Tensor3D,
  targets: tf.Tensor,
  { grid, loss }: BoundaryRecipe,
): tf.Tensor {
  const shown = tf.div(tf.sub(targets, grid.padding - HIDDEN_COLUMNS), HIDDEN_COLUMNS);
  return tf.mean(tf.mul(rowLosses(logH, targets, loss), tf.clipByValue(shown, HIDDEN_WEIGHT, 1)));
}

export function boundaryLoss(recipe: BoundaryRecipe): Loss {
  return (scope, [images, targets]) =>
    heatmapLoss(boundaryNetwork(scope, images as tf.Tensor4D, recipe.network).logH, targets, recipe);
}

export type BoundaryFitting = Omit<Fitting, 'loss' | 'nextBatch' | 'peakRate'> &
  Partial<Pick<Fitting, 'loss' | 'peakRate'>>;

export function fitBoundary(
  examples: PectoralExample[],
  recipe: BoundaryRecipe,
  fitting: BoundaryFitting,
): ReturnType<typeof fit> {
  const { grid, network, batchSize, augmentation, peakRate, weightDecay, muon } = recipe;
  const batches = { size: batchSize, grid, rows: grid.rows / network.stride, augmentation };
  const nextBatch = (): ReturnType<typeof pectoralBatch> => pectoralBatch(examples, batches, fitting.random);
  return fit({ loss: boundaryLoss(recipe), nextBatch, peakRate, weightDecay, muon, ...fitting });
}
