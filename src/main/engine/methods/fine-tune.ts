import * as tf from '@tensorflow/tfjs-core';
import type { BoundaryRecipe } from '../model/boundary-part.ts';
import type { Parts } from '../model/model.ts';
import type { Weights } from '../model/weights.ts';
import { boundaryNetwork, rowMoments } from '../networks/boundary.ts';
import type { Budget, ReportProgress } from '../training/budget.ts';
import type { Example, PectoralExample } from '../training/example.ts';
import { Random } from '../training/random.ts';
import type { Loss } from '../training/slots.ts';
import { fitBoundary, heatmapLoss } from './fit-boundary.ts';
import { fineTuneAlternatives } from './train-alternatives.ts';

export type TunedPart = 'boundary' | 'alternatives';

/** A stretch of fine-tuning that is short enough to lose in a crash. */
export interface Leg {
  base: Parts;
  part: TunedPart;
  /** Where the leg before this one ended. */
  from?: Weights;
  /** The examples to learn from. One that is named twice is seen twice as often. */
  ids: string[];
  /** The share of the part's training that lies ahead. The learning rate falls with it. */
  ahead: number;
  budget: Budget;
  seed: string;
}

/**
 * A few images say little about batch statistics. Weight decay would only erase what the base model knows, and Muon
 * forgets more for no gain.
 */
const TUNING = { peakRate: 4e-4, keepStatistics: true, weightDecay: 0, muon: false };
const BATCH_SIZE = 4;
const [VISIBLE_WEIGHT, BEHIND_WALL_COLUMNS] = [8, 2];

/** Sites differ most in where they end the muscle, which the heatmap's loss discounts. So what shows of an error counts too. */
function tuningLoss(recipe: BoundaryRecipe): Loss {
  const visible = (columns: tf.Tensor): tf.Tensor =>
    tf.relu(tf.sub(columns, recipe.grid.padding - BEHIND_WALL_COLUMNS));
  return (scope, [images, targets]) => {
    const { logH } = boundaryNetwork(scope, images as tf.Tensor4D, recipe.network);
    const error = tf.mean(tf.abs(tf.sub(visible(rowMoments(logH).mean), visible(targets))));
    return tf.add(heatmapLoss(logH, targets, recipe), tf.mul(error, VISIBLE_WEIGHT));
  };
}

export function examplesNamed(examples: Example[], ids: string[]): PectoralExample[] {
  const byId = new Map(examples.map((example) => [example.id, example as PectoralExample]));
  return ids.map((id) => byId.get(id)!);
}

export async function fineTune(
  examples: Example[],
  { base, part, from, ids, ahead, budget, seed }: Leg,
  report: ReportProgress,
): Promise<{ weights: Weights; steps: number }> {
  const chosen = examplesNamed(examples, ids);
  const fitting = { budget, report, random: new Random(seed) };
  const initial = from ?? base[part]!.weights;
  if (part === 'boundary') {
    const peakRate = ahead * TUNING.peakRate;
    const recipe = { ...base.boundary!.recipe, batchSize: BATCH_SIZE };
    return fitBoundary(chosen, recipe, {
      ...fitting,
      ...TUNING,
      peakRate,
      initial,
      loss: tuningLoss(recipe),
    });
  }
  const tuned = await fineTuneAlternatives(chosen, { ...base.alternatives!, weights: initial }, fitting);
  return { weights: tuned.part.weights, steps: tuned.steps };
}
