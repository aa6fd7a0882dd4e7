import * as tf from '@tensorflow/tfjs-core';
import type { Reading } from '../inference/boundary-reader.ts';
import { EnsembleReader } from '../inference/ensemble-reader.ts';
import { familiarityOf } from '../inference/familiarity.ts';
import type { EnsemblePart } from '../model/ensemble-part.ts';
import type { Weights } from '../model/weights.ts';
import { denseNet } from '../networks/densenet.ts';
import { during, partOf, sparing } from '../training/budget.ts';
import { calibrate, DEFAULT_CALIBRATION, FEWEST_TO_CALIBRATE, scoreReadings } from '../training/calibrate.ts';
import type { PectoralExample } from '../training/example.ts';
import { fit } from '../training/fit.ts';
import { holdOut } from '../training/hold-out.ts';
import { pectoralBatch } from '../training/pectoral-batch.ts';
import { Random } from '../training/random.ts';
import type { Loss } from '../training/slots.ts';
import { paperRecipe } from './boundary-recipes.ts';
import type { Run, Trained } from './catalogue.ts';

const MEMBERS = 3;
const { grid, augmentation, batchSize, peakRate, weightDecay } = paperRecipe('laplace', 1);
/** About 450,000 parameters a member. */
export const ENSEMBLE_RECIPE: EnsemblePart['recipe'] = {
  grid,
  network: { growth: 16, blocks: [2, 4, 10, 8] },
};
const [FOR_CALIBRATION, LEFT_OUT] = [
  { share: 0.2, most: 50 },
  { share: 0.15, most: Infinity },
];
const READING_MS = 3000;

/** The paper's sum of absolute errors, scaled to a mean. */
const loss: Loss = (scope, [images, targets]) =>
  tf.mean(tf.abs(tf.sub(denseNet(scope, images as tf.Tensor4D, ENSEMBLE_RECIPE).columns, targets)));

/** The members share the budget, and each leaves out other patients. Patients that none has seen calibrate the band. */
export async function trainEnsemble(examples: PectoralExample[], run: Run): Promise<Trained> {
  const { seed, report } = run;
  const budget = sparing(run.budget, READING_MS);
  const random = new Random(seed);
  const { kept, held } = holdOut(examples, { ...FOR_CALIBRATION, seed });
  const calibrates = held.length >= FEWEST_TO_CALIBRATE;
  const batches = { size: batchSize, grid, rows: grid.rows, augmentation };

  const members: Weights[] = [];
  let steps = 0;
  for (let member = 0; member < MEMBERS; member++) {
    const subset = holdOut(calibrates ? kept : examples, { ...LEFT_OUT, seed: seed + member + 1 }).kept;
    const fitted = await fit({
      loss,
      nextBatch: () => pectoralBatch(subset, batches, random),
      peakRate,
      weightDecay,
      budget: partOf(budget, 1 / ('steps' in budget ? MEMBERS : MEMBERS - member)),
      random,
      report: during(member / MEMBERS, (member + 1) / MEMBERS, report),
    });
    members.push(fitted.weights);
    steps += fitted.steps;
  }

  const reader = new EnsembleReader({ recipe: ENSEMBLE_RECIPE, members });
  const read = calibrates ? held : examples;
  const readings: Reading[] = [];
  for (const { crop } of read) readings.push(await reader.read(crop));
  reader.dispose();
  const labels = read.map(({ final }) => final);
  const calibration = calibrates ? calibrate(readings, labels) : DEFAULT_CALIBRATION;
  return {
    parts: {
      ensemble: { recipe: ENSEMBLE_RECIPE, members, calibration, familiarity: familiarityOf(readings) },
    },
    steps,
    metrics: calibrates ? scoreReadings(readings, labels) : {},
  };
}
