import type { Parts } from '../model/model.ts';
import type { Weights } from '../model/weights.ts';
import type { Budget, ReportProgress } from '../training/budget.ts';
import type { Example, PectoralExample } from '../training/example.ts';
import { Random } from '../training/random.ts';
import { fitBoundary } from './fit-boundary.ts';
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

/** A few images say little about batch statistics, and weight decay would only erase what the base model knows. */
const TUNING = { peakRate: 6e-4, keepStatistics: true, weightDecay: 0 };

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
    return fitBoundary(chosen, base.boundary!.recipe, { ...fitting, ...TUNING, peakRate, initial });
  }
  const tuned = await fineTuneAlternatives(chosen, { ...base.alternatives!, weights: initial }, fitting);
  return { weights: tuned.part.weights, steps: tuned.steps };
}
