import type { BoundaryRecipe, Likelihood } from '../model/boundary-part.ts';

/** Zech et al.'s network and loss, as published. */
export function paperRecipe(likelihood: Likelihood, beta: number): BoundaryRecipe {
  return {
    grid: { rows: 128, columns: 128, padding: 32, contrast: false, position: false, crowding: 0 },
    network: { widths: [16, 32, 64, 128], stride: 1 },
    loss: { likelihood, beta, lambda: 100, crossEntropy: 0 },
    augmentation: 'mild',
    refined: false,
    batchSize: 8,
    peakRate: 3e-3,
    weightDecay: 0.01,
    muon: false,
  };
}

/** The same formulation, deeper and strided, and trained to withstand other vendors' processing. */
export const DEFAULT_RECIPE: BoundaryRecipe = {
  grid: { rows: 192, columns: 80, padding: 16, contrast: true, position: true, crowding: 0.55 },
  network: { widths: [16, 32, 48, 64, 64], stride: 2 },
  loss: { likelihood: 'laplace', beta: 1, lambda: 50, crossEntropy: 0.3 },
  augmentation: 'strong',
  refined: true,
  batchSize: 8,
  peakRate: 4e-3,
  weightDecay: 0.1,
  muon: true,
};
