import type { Parts, Task } from '../model/model.ts';
import type { Budget, ReportProgress } from '../training/budget.ts';
import type { Example } from '../training/example.ts';
import { DEFAULT_RECIPE, paperRecipe } from './boundary-recipes.ts';
import type { BoundaryRecipe } from '../model/boundary-part.ts';

export interface Run {
  budget: Budget;
  seed: number;
  report: ReportProgress;
}

export interface Trained {
  parts: Parts;
  steps: number;
  metrics: Record<string, number>;
}

export interface Method {
  tasks: Task[];
  /** The budget when none is given. */
  steps: number;
  /** Loads its code when called, so that listing the methods loads no tensor library. */
  train: (examples: Example[], run: Run) => Promise<Trained>;
}

function boundaryMethod(recipe: BoundaryRecipe, steps: number): Method {
  return {
    tasks: ['pectoral'],
    steps,
    train: async (examples, run) => {
      const { trainBoundary } = await import('./train-boundary.ts');
      return trainBoundary(
        examples.filter((example) => example.task === 'pectoral'),
        recipe,
        run,
      );
    },
  };
}

const paperMethods = (['laplace', 'gaussian'] as const).flatMap((likelihood) =>
  [0, 0.5, 1].map(
    (beta) => [`${likelihood}-${beta}`, boundaryMethod(paperRecipe(likelihood, beta), 1500)] as const,
  ),
);

/** What `pecline train --method` offers. */
export const METHODS: Record<string, Method> = {
  boundary: boundaryMethod(DEFAULT_RECIPE, 3000),
  ...Object.fromEntries(paperMethods),
};
