import { mean } from '#shared/statistics.ts';
import type { Reading } from '../inference/boundary-reader.ts';
import { familiarityOf } from '../inference/familiarity.ts';
import type { BoundaryPart, Calibration } from '../model/boundary-part.ts';
import type { Weights } from '../model/weights.ts';
import { calibrate, FEWEST_TO_CALIBRATE } from '../training/calibrate.ts';
import type { Example } from '../training/example.ts';
import { examplesNamed } from './fine-tune.ts';
import { readAll } from './train-boundary.ts';

export interface Folds {
  base: BoundaryPart;
  /** Weights tuned from the base's, each with examples that it was not trained on. */
  folds: { weights: Weights; heldOut: string[] }[];
  /** Examples that stand for the site, to tell unfamiliar images by. */
  typical: string[];
}

export interface JoinedFolds {
  candidate: BoundaryPart;
  /** For each fold, a model whose weights and band owe nothing to that fold's held-out examples. */
  standIns: BoundaryPart[];
}

/**
 * Models tuned from one start lie in one basin, where their mean does about as well as the best of them and forgets less
 * (Wortsman et al., "Model soups", ICML 2022). So cross-validation's folds are the whole of the training.
 */
export function meanWeights(all: Weights[]): Weights {
  return Object.fromEntries(
    Object.entries(all[0]).map(([path, { shape, values }]) => {
      const arrays = all.map((weights) => weights[path].values);
      return [path, { shape, values: values.map((_, i) => mean(arrays.map((array) => array[i]))) }];
    }),
  );
}

export async function joinFolds(examples: Example[], { base, folds, typical }: Folds): Promise<JoinedFolds> {
  const read = (ids: string[], weights: Weights): Promise<Reading[]> =>
    readAll(examplesNamed(examples, ids), base.recipe, weights);
  const readings: Reading[][] = [];
  for (const { heldOut, weights } of folds) readings.push(await read(heldOut, weights));

  const calibrationWithout = (fold?: number): Calibration => {
    const ids = folds.flatMap(({ heldOut }, i) => (i === fold ? [] : heldOut));
    if (ids.length < FEWEST_TO_CALIBRATE) return base.calibration;
    const labels = examplesNamed(examples, ids).map(({ final }) => final);
    return calibrate(readings.filter((_, i) => i !== fold).flat(), labels);
  };

  const soup = meanWeights(folds.map(({ weights }) => weights));
  const familiarity =
    typical.length < FEWEST_TO_CALIBRATE ? base.familiarity : familiarityOf(await read(typical, soup));
  return {
    candidate: { ...base, weights: soup, calibration: calibrationWithout(), familiarity },
    standIns: folds.map(({ weights }, i) => ({ ...base, weights, calibration: calibrationWithout(i) })),
  };
}
