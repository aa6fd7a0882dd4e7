import { setImmediate } from 'node:timers/promises';
import { UserError } from '#shared/user-error.ts';
import type { NumericArray, Weights } from '../model/weights.ts';
import type { Budget, ReportProgress } from './budget.ts';
import { Optimiser, type OptimiserOptions } from './optimiser.ts';
import type { Random } from './random.ts';
import type { Loss } from './slots.ts';

export interface Fitting extends Partial<OptimiserOptions> {
  loss: Loss;
  /** Every batch has the same shapes. */
  nextBatch: () => NumericArray[];
  initial?: Weights;
  peakRate: number;
  budget: Budget;
  random: Random;
  report: ReportProgress;
}

const WARM_UP = 0.05;
const REPORT_EVERY_MS = 250;

/** One cycle: a short rise, and a straight fall to nothing. */
function rateAt(done: number, peak: number): number {
  return peak * Math.min(0.05 + done / WARM_UP, (1 - done) / (1 - WARM_UP), 1);
}

export async function fit(fitting: Fitting): Promise<{ weights: Weights; steps: number }> {
  const { loss, nextBatch, initial = {}, peakRate, budget, random, report, ...options } = fitting;
  const defaults = { clipNorm: 5, weightDecay: 0.01, mixedPrecision: true };
  const optimiser = new Optimiser(loss, nextBatch(), initial, random, { ...defaults, ...options });
  const began = Date.now();
  let [steps, done, reportedAt, stepMs] = [0, 0, 0, 0];
  let losses: number[] = [];
  try {
    while (done < 1) {
      const stepBegan = Date.now();
      losses.push(await optimiser.step(nextBatch(), rateAt(done, peakRate)));
      if (!Number.isFinite(losses.at(-1))) throw new UserError('Training diverged. Try another seed.');
      steps++;
      // The first step also compiles, so it says nothing of the next one's length.
      if (steps > 1) stepMs = Date.now() - stepBegan;
      const elapsed = Date.now() + stepMs - began;
      done =
        'steps' in budget
          ? steps / budget.steps
          : Math.max(elapsed / Math.max(1, budget.until - began), steps / (budget.mostSteps ?? Infinity));
      if (done < 1 && Date.now() - reportedAt < REPORT_EVERY_MS) continue;
      report({ done: Math.min(1, done), loss: losses.reduce((a, b) => a + b) / losses.length });
      [reportedAt, losses] = [Date.now(), []];
      // Lets the report go out, and the process notice if its parent is gone.
      await setImmediate();
    }
    return { weights: await optimiser.weights(), steps };
  } finally {
    optimiser.dispose();
  }
}
