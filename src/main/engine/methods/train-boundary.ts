import { BoundaryReader, type Reading } from '../inference/boundary-reader.ts';
import { familiarityOf } from '../inference/familiarity.ts';
import type { BoundaryRecipe } from '../model/boundary-part.ts';
import type { Weights } from '../model/weights.ts';
import { during, partOf, restOf, sparing } from '../training/budget.ts';
import { calibrate, DEFAULT_CALIBRATION, FEWEST_TO_CALIBRATE, scoreReadings } from '../training/calibrate.ts';
import type { PectoralExample } from '../training/example.ts';
import { holdOut } from '../training/hold-out.ts';
import { Random } from '../training/random.ts';
import type { Run, Trained } from './catalogue.ts';
import { fitBoundary } from './fit-boundary.ts';

const HELD_OUT = { share: 0.25, most: 100 };
/** The share of the budget that is spent before the held-out patients join in, and the learning rate's after. */
const [FIRST_SHARE, SECOND_RATE] = [0.6, 0.5];
/** With less time than this, a second stage would cost more than it gives. */
const LEAST_FOR_TWO_STAGES_MS = 15_000;
const MOST_FOR_FAMILIARITY = 64;
/** Reading images back takes up to this much of the time. */
const [READING_SHARE, READING_MS] = [0.25, 3000];

/** Reads each example, or as many as there is time for, but at least two. */
export async function readAll(
  examples: PectoralExample[],
  recipe: BoundaryRecipe,
  weights: Weights,
  until = Infinity,
): Promise<Reading[]> {
  const reader = new BoundaryReader(recipe, weights);
  const readings: Reading[] = [];
  for (const { crop } of examples)
    if (readings.length < 2 || Date.now() < until) readings.push(await reader.read(crop));
  reader.dispose();
  return readings;
}

/** Trains on most patients, calibrates the band on the rest, and then lets those join a shorter, gentler second stage. */
export async function trainBoundary(
  examples: PectoralExample[],
  recipe: BoundaryRecipe,
  { budget: whole, seed, report }: Run,
): Promise<Trained> {
  const random = new Random(seed);
  const until = 'until' in whole ? whole.until : Infinity;
  const budget = sparing(whole, Math.min(READING_MS, READING_SHARE * (until - Date.now())));
  const { kept, held } = holdOut(examples, { ...HELD_OUT, seed });
  const calibrates = held.length >= FEWEST_TO_CALIBRATE && until - Date.now() > LEAST_FOR_TWO_STAGES_MS;

  const share = calibrates ? FIRST_SHARE : 1;
  const first = { budget: partOf(budget, share), random, report: during(0, share, report) };
  let { weights, steps } = await fitBoundary(calibrates ? kept : examples, recipe, first);
  let [calibration, metrics] = [DEFAULT_CALIBRATION, {}];

  if (calibrates) {
    const readings = await readAll(held, recipe, weights, until - READING_MS);
    const labels = held.map(({ final }) => final);
    calibration = calibrate(readings, labels, recipe);
    metrics = scoreReadings(readings, labels);
    const second = await fitBoundary(examples, recipe, {
      initial: weights,
      peakRate: SECOND_RATE * recipe.peakRate,
      budget: restOf(budget, share),
      random,
      report: during(share, 1, report),
    });
    [weights, steps] = [second.weights, steps + second.steps];
  }

  const sample = random.shuffled(examples).slice(0, MOST_FOR_FAMILIARITY);
  const familiarity = familiarityOf(await readAll(sample, recipe, weights, until));
  return { parts: { boundary: { recipe, weights, calibration, familiarity } }, steps, metrics };
}
