import { z } from 'zod';
import type { LengthUnit } from '../boundary/scale.ts';
import type { Split } from './case.ts';
import type { Outline } from './outline.ts';
import type { Refusal } from './project.ts';

export const modelIdSchema = z.string().regex(/^[0-9a-f]{16}$/, 'A model’s id is 16 hexadecimal digits.');

/** A mean over patients, and its 95% interval if there are two or more. */
export interface Estimate {
  value: number;
  interval: [number, number] | null;
}

/** The shares of an edge that a band is asked to hold, along a calibration plot. */
export const COVERAGE_LEVELS: number[] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99];

export interface Performance {
  error: Estimate;
  dice: Estimate;
  /** Null where no label has a muscle. `observed` is the coverage at each of `COVERAGE_LEVELS`. */
  band: { coverage: Estimate; width: Estimate; observed: number[] } | null;
}

/** Two models on the same images. */
export interface Contest {
  images: number;
  patients: number;
  current: Performance;
  candidate: Performance;
  /** The candidate's error over the current model's, for a typical patient: a geometric mean, and its one-sided 95% bound. */
  errorRatio: { value: number; atMost: number | null };
}

/** Labels that were accepted as proposed favour the model that drew them, so they stand apart. */
export interface Contests {
  corrected: Contest | null;
  accepted: Contest | null;
}

export type Verdict =
  | { outcome: 'better' }
  | { outcome: 'worse'; cause: 'error' | 'coverage' | 'strays' }
  | { outcome: 'too-few'; morePatients: number };

export interface Comparison {
  /** The model that was current. */
  againstId: string;
  method: 'validation' | 'cross-validation';
  unit: LengthUnit;
  heldOut: Contests;
  /** The frozen test patients, who bear on nothing. */
  test: Contests;
  /** Images left out because a model had already been trained on their patient. */
  alreadySeen: number;
  verdict: Verdict;
}

/** A model in a project. It never changes. */
export interface ModelRecord {
  id: string;
  origin: 'starter' | 'imported' | 'retrained';
  /** The model that it was fine-tuned from. */
  parentId: string | null;
  addedAt: string;
  /** Every run of training behind it, oldest first. */
  runs: { method: string; finishedAt: string; images: number; steps: number }[];
  comparison: Comparison | null;
}

export interface ModelVersion extends ModelRecord {
  /** Counts from 1, in the order of arrival. */
  version: number;
  /** How many of the images that it learned from have been purged since. */
  purgedImages: number;
}

export interface ModelList {
  /** Newest first. */
  versions: ModelVersion[];
  currentId: string;
  /** What a rollback returns to. */
  previousId: string | null;
}

export interface TrainingImage {
  imageId: string;
  /** Null once it has been purged. */
  name: string | null;
  split: Split | null;
  revisionIds: string[];
}

/** A held-out image on which a candidate erred more than the model that it was compared with. */
export interface WorseCase {
  imageId: string;
  name: string;
  size: { width: number; height: number };
  asProposed: boolean;
  label: Outline;
  current: { outline: Outline; error: number };
  candidate: { outline: Outline; error: number };
}

const MAX_RETRAINING_MINUTES = 24 * 60;

/** How long to retrain. Steps make a run repeatable. With neither, the time suits the number of labels. */
export const effortSchema = z.object({
  minutes: z.number().positive().max(MAX_RETRAINING_MINUTES).optional(),
  steps: z.int().positive().max(1e7).optional(),
});
export type Effort = z.infer<typeof effortSchema>;

export interface LossCurve {
  name: string;
  /** The share of its own training that was done, and the loss then. */
  points: [number, number][];
}

export interface RetrainingProgress {
  phase: 'reading' | 'training' | 'comparing';
  /** From 0 to 1. */
  done: number;
  secondsLeft: number | null;
  curves: LossCurve[];
}

export type RetrainingState =
  | { state: 'idle'; newCorrections: number; suggested: boolean }
  | { state: 'running'; progress: RetrainingProgress }
  | { state: 'running-elsewhere' }
  | { state: 'interrupted'; done: number };

export interface RetrainingOutcome {
  model: ModelVersion;
  promoted: boolean;
  resumed: boolean;
  /** Images that could not be read. */
  skipped: Refusal[];
}
