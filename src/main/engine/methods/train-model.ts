import type { Model } from '../model/model.ts';
import type { Budget, ReportProgress } from '../training/budget.ts';
import type { Example } from '../training/example.ts';
import { METHODS } from './catalogue.ts';

export interface TrainingRequest {
  method: string;
  seed: number;
  budget: Budget;
}

export async function trainModel(
  examples: Example[],
  { method, seed, budget }: TrainingRequest,
  report: ReportProgress,
): Promise<Model> {
  const { parts, steps, metrics } = await METHODS[method].train(examples, { budget, seed, report });
  const images = examples.map(({ id }) => id);
  const stage = { method, finishedAt: new Date().toISOString(), seed, steps, images, metrics };
  return { task: examples[0].task, history: [stage], parts };
}
