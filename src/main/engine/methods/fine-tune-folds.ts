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
  /** How many were learned from. */
  patients: number;
  /** Examples that stand for the site, to tell unfamiliar images by. */
  typical: string[];
}

export interface JoinedFolds {
  candidate: BoundaryPart;
  /** For each fold, a model whose weights and band owe nothing to that fold's held-out examples. */
  standIns: BoundaryPart[];
}

/** The base model counts for as much as this many of a site's patients, and for no more than this share. */
const [BASE_PATIENTS, MOST_BASE_SHARE] = [10, 1 / 3];

/**
 * Models tuned from one start lie in one basin. Their mean does about as well as the best of them (Wortsman et al.,
 * "Model soups"), so cross-validation's folds are the whole of the training. A step back towards the start undoes most
 * of the forgetting and little of the gain (Wortsman et al., "Robust fine-tuning of zero-shot models").
 */
function blend(base: Weights, tuned: Weights[], patients: number): Weights {
  const baseShare = Math.min(MOST_BASE_SHARE, BASE_PATIENTS / (BASE_PATIENTS + patients));
  const share = (1 - baseShare) / tuned.length;
  return Object.fromEntries(
    Object.entries(base).map(([path, { shape, values: start }]) => {
      const values = start.map((value) => baseShare * value);
      for (const weights of tuned) weights[path].values.forEach((value, i) => (values[i] += share * value));
      return [path, { shape, values }];
    }),
  );
}

export async function joinFolds(
  examples: Example[],
  { base, folds, patients, typical }: Folds,
): Promise<JoinedFolds> {
  const blends = folds.map(({ weights }) => blend(base.weights, [weights], patients));
  const read = (ids: string[], weights: Weights): Promise<Reading[]> =>
    readAll(examplesNamed(examples, ids), base.recipe, weights);
  const readings: Reading[][] = [];
  for (const [i, { heldOut }] of folds.entries()) readings.push(await read(heldOut, blends[i]));

  const calibrationWithout = (fold?: number): Calibration => {
    const ids = folds.flatMap(({ heldOut }, i) => (i === fold ? [] : heldOut));
    if (ids.length < FEWEST_TO_CALIBRATE) return base.calibration;
    const labels = examplesNamed(examples, ids).map(({ final }) => final);
    return calibrate(readings.filter((_, i) => i !== fold).flat(), labels, base.recipe);
  };

  const soup = blend(
    base.weights,
    folds.map(({ weights }) => weights),
    patients,
  );
  const familiarity =
    typical.length < FEWEST_TO_CALIBRATE ? base.familiarity : familiarityOf(await read(typical, soup));
  return {
    candidate: { ...base, weights: soup, calibration: calibrationWithout(), familiarity },
    standIns: blends.map((weights, i) => ({ ...base, weights, calibration: calibrationWithout(i) })),
  };
}
