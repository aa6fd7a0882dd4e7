import type { Comparison } from '#shared/contract/models.ts';
import { clamp, range } from '#shared/statistics.ts';
import { UserError } from '#shared/user-error.ts';
import type { Lesson } from './lessons.ts';

export interface Fold {
  trained: Lesson[];
  /** Of other patients. They calibrate the band, and the candidate is compared on them. */
  heldOut: Lesson[];
}

export interface Plan {
  method: Comparison['method'];
  /** Each is tuned from the base model, and the candidate is their mean. */
  folds: Fold[];
  /** They only report. */
  test: Lesson[];
}

const FOLDS = 3;
/** With this many corrected validation patients, they alone can tell two models apart. */
const ENOUGH_TO_VALIDATE = 20;
/** The trainer holds an image at 0.2 MB; one that is compared also waits in main, at 0.8 MB. */
const [MOST_TRAINED, MOST_HELD_OUT, MOST_TESTED] = [5000, 240, 120];
const MOST_REPEATS = 10;

export const patientsOf = <T extends { patient: string }>(items: T[]): T[][] => [
  ...Map.groupBy(items, ({ patient }) => patient).values(),
];

const corrected = (lessons: Lesson[]): Lesson[] => lessons.filter(({ asProposed }) => !asProposed);

/** Corrections before acceptances, and of each the latest. */
function mostTelling(lessons: Lesson[], most: number): Lesson[] {
  return lessons.toSorted((a, b) => Number(b.asProposed) - Number(a.asProposed)).slice(-most);
}

/** Deals whole patients into hands, those with corrections first so that every hand gets its share. */
export function deal(lessons: Lesson[], hands: number): Lesson[][] {
  const patients = patientsOf(lessons.toSorted((a, b) => a.patient.localeCompare(b.patient))).sort(
    (a, b) => corrected(b).length - corrected(a).length,
  );
  return range(0, Math.min(hands, patients.length)).map((hand) =>
    patients.filter((_, i) => i % hands === hand).flat(),
  );
}

function crossValidation(lessons: Lesson[]): Fold[] {
  const hands = deal(mostTelling(lessons, MOST_TRAINED), FOLDS);
  if (hands.length === 1) return [{ trained: hands[0], heldOut: [] }];
  return hands.map((hand) => ({
    trained: hands.filter((other) => other !== hand).flat(),
    heldOut: mostTelling(hand, MOST_HELD_OUT / FOLDS),
  }));
}

export function planFor(lessons: Lesson[]): Plan {
  const { train = [], validation = [], test: frozen = [] } = Object.groupBy(lessons, ({ split }) => split);
  if (train.length + validation.length === 0) {
    throw new UserError(
      frozen.length > 0
        ? 'All the signed labels are of test patients, who are never trained on. Sign more cases, then retrain.'
        : 'There is nothing to learn from yet. Sign some MLO cases, then retrain.',
    );
  }
  const test = mostTelling(frozen, MOST_TESTED);
  if (train.length === 0 || patientsOf(corrected(validation)).length < ENOUGH_TO_VALIDATE)
    return { method: 'cross-validation', folds: crossValidation([...train, ...validation]), test };
  const fold = { trained: mostTelling(train, MOST_TRAINED), heldOut: mostTelling(validation, MOST_HELD_OUT) };
  return { method: 'validation', folds: [fold], test };
}

const distinct = (lessons: Lesson[]): Lesson[] => [
  ...new Map(lessons.map((lesson) => [lesson.imageId, lesson])).values(),
];

export const trainedIn = ({ folds }: Plan): Lesson[] => distinct(folds.flatMap(({ trained }) => trained));
export const heldOutIn = ({ folds }: Plan): Lesson[] => folds.flatMap(({ heldOut }) => heldOut);
export const allIn = (plan: Plan): Lesson[] =>
  distinct([...trainedIn(plan), ...heldOutIn(plan), ...plan.test]);

export const idsOf = (lessons: Lesson[]): string[] => lessons.map(({ imageId }) => imageId);

/** The ids to draw batches from. Corrections are repeated, since a site's many acceptances teach a model little. */
export function drawsFrom(lessons: Lesson[]): string[] {
  const corrections = corrected(lessons).length;
  const repeats = clamp(
    Math.round((lessons.length - corrections) / Math.max(1, corrections)),
    1,
    MOST_REPEATS,
  );
  return lessons.flatMap(({ imageId, asProposed }) => Array<string>(asProposed ? 1 : repeats).fill(imageId));
}
