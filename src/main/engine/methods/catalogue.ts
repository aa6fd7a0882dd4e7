import type { BoundaryRecipe } from '../model/boundary-part.ts';
import type { Parts, Task } from '../model/model.ts';
import type { Latent } from '../model/pep-part.ts';
import type { Budget, ReportProgress } from '../training/budget.ts';
import type { Example, MaskExample, PectoralExample } from '../training/example.ts';
import { DEFAULT_RECIPE, paperRecipe } from './boundary-recipes.ts';
import type { MaskRecipe } from './train-masks.ts';

export interface Run {
  budget: Budget;
  seed: number;
  report: ReportProgress;
  /** In place of the method's own D and k. */
  latent?: Latent;
  /** The parts of a model that the result is added to. */
  base?: Parts;
}

export interface Trained {
  parts: Parts;
  steps: number;
  metrics: Record<string, number>;
}

export interface Method {
  /** The budget when none is given. */
  steps: number;
  /** Where the method has a latent space. */
  latent?: Latent;
  /** Loads its code when called, so that listing the methods loads no tensor library. */
  train: (examples: Example[], run: Run) => Promise<Trained>;
}

const mammograms = (examples: Example[]): PectoralExample[] =>
  examples.filter((each) => each.task === 'pectoral');
const masked = (examples: Example[]): MaskExample[] => examples.filter((each) => each.task === 'mask');

/** Li et al.'s D is 6. */
const latentOf = (components: number, reprojects = true): Latent => ({
  dimensions: 6,
  components,
  reprojects,
});

function boundaryMethod(recipe: BoundaryRecipe, steps: number): Method {
  return {
    steps,
    train: async (examples, run) =>
      (await import('./train-boundary.ts')).trainBoundary(mammograms(examples), recipe, run),
  };
}

function maskMethod(recipe: MaskRecipe): Method {
  return {
    steps: 4000,
    latent: recipe.kind === 'pep' ? recipe.latent : undefined,
    train: async (examples, { latent, ...run }) =>
      (await import('./train-masks.ts')).trainMasks(
        masked(examples),
        { ...recipe, ...(latent && { latent }) },
        run,
      ),
  };
}

const paperPep = (latent: Latent): Method => maskMethod({ kind: 'pep', latent, gated: false });

const heatmapMethods = (['gaussian', 'laplace'] as const).flatMap((likelihood) =>
  [0, 0.5, 1].map(
    (beta) => [`${likelihood}-${beta}`, boundaryMethod(paperRecipe(likelihood, beta), 1500)] as const,
  ),
);

/** The reader's pad is a plane. */
const PLANE = latentOf(2);

/** What `pecline train --task --method` offers: Pecline's own recipes, the default first, and then the papers' systems. */
export const METHODS: Record<Task, Record<string, Method>> = {
  pectoral: {
    boundary: boundaryMethod(DEFAULT_RECIPE, 3000),
    pep: {
      steps: 5000,
      latent: PLANE,
      train: async (examples, run) =>
        (await import('./train-pectoral-pep.ts')).trainPectoralPep(
          mammograms(examples),
          run.latent ?? PLANE,
          run,
        ),
    },
    'densenet-ensemble': {
      steps: 4500,
      train: async (examples, run) =>
        (await import('./train-ensemble.ts')).trainEnsemble(mammograms(examples), run),
    },
    ...Object.fromEntries(heatmapMethods),
  },
  mask: {
    pep: maskMethod({ kind: 'pep', latent: latentOf(3), gated: true }),
    unet: maskMethod({ kind: 'unet' }),
    'probabilistic-unet': paperPep(latentOf(6)),
    ssn: maskMethod({ kind: 'ssn', conditioned: false }),
    cssn: maskMethod({ kind: 'ssn', conditioned: true }),
    'pep-no-ilsr': paperPep(latentOf(2, false)),
    'pep-k2': paperPep(latentOf(2)),
    'pep-k3': paperPep(latentOf(3)),
    'pep-k4': paperPep(latentOf(4)),
  },
};
