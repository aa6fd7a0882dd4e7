import { alternativePoints } from '../inference/latent-points.ts';
import type { Grid } from '../model/boundary-part.ts';
import type { AlternativesPart, Latent, Pep } from '../model/pep-part.ts';
import { rowsLoss, rowsPass } from '../networks/pep-rows.ts';
import type { PectoralExample } from '../training/example.ts';
import { normalNoise } from '../training/noise.ts';
import { pectoralBatch } from '../training/pectoral-batch.ts';
import type { Random } from '../training/random.ts';
import { DEFAULT_RECIPE } from './boundary-recipes.ts';
import { type Course, fitPep, fitProjected, type PepFitting } from './fit-pep.ts';

const GRID: Grid = { ...DEFAULT_RECIPE.grid, rows: 128 };
const NETWORKS: Pick<Pep, 'backbone' | 'encoder'> = {
  backbone: { widths: [16, 24, 32, 48, 48], stride: 2 },
  encoder: { widths: [8, 16, 24], stride: 2 },
};
const [BATCH_SIZE, PEAK_RATE, TUNING_RATE, WEIGHT_DECAY] = [8, 4e-3, 6e-4, 0.1];
/** As many as the viewer offers. */
const ALTERNATIVES = 8;

export type AlternativesFitting = Omit<PepFitting, 'peakRate' | 'initial'> & { peakRate?: number };

export interface TrainedAlternatives {
  part: AlternativesPart;
  steps: number;
}

function courseOf(examples: PectoralExample[], grid: Grid, random: Random): Course {
  return {
    nextBatch({ backbone, latent: { components } }) {
      const lesson = pectoralBatch(
        examples,
        {
          size: BATCH_SIZE,
          grid,
          rows: grid.rows / backbone.stride,
          augmentation: 'strong',
          labelOf: ({ reads, final }) => random.pick(reads) ?? final,
        },
        random,
      );
      const points = Array(BATCH_SIZE).fill(alternativePoints(ALTERNATIVES, components));
      return [
        ...lesson,
        normalNoise([BATCH_SIZE, 1, components], random),
        { shape: [BATCH_SIZE, ALTERNATIVES, components], values: Float32Array.from(points.flat(2)) },
      ];
    },
    pass: (scope, batch, pep) => rowsPass(scope, batch, { grid, pep }),
    loss: (scope, batch, pep) => rowsLoss(scope, batch, { grid, pep }),
  };
}

/** Trains a PEP U-Net from scratch on each reader's outline. */
export async function trainAlternatives(
  examples: PectoralExample[],
  latent: Latent,
  fitting: AlternativesFitting,
): Promise<TrainedAlternatives> {
  const { steps, ...trained } = await fitPep(
    courseOf(examples, GRID, fitting.random),
    { ...NETWORKS, latent },
    { peakRate: PEAK_RATE, weightDecay: WEIGHT_DECAY, muon: true, ...fitting },
  );
  return { part: { grid: GRID, ...trained }, steps };
}

/** Goes on from a part's weights, gently, on each reader's outline. The projection stays frozen. */
export async function fineTuneAlternatives(
  examples: PectoralExample[],
  part: AlternativesPart,
  fitting: AlternativesFitting,
): Promise<TrainedAlternatives> {
  const { weights, steps } = await fitProjected(courseOf(examples, part.grid, fitting.random), part.pep, {
    initial: part.weights,
    peakRate: TUNING_RATE,
    weightDecay: WEIGHT_DECAY,
    ...fitting,
  });
  return { part: { ...part, weights }, steps };
}
