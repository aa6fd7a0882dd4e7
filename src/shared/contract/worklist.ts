import { z } from 'zod';
import type { View } from './case.ts';
import type { ImageFacts } from './image.ts';
import type { LabelState } from './label.ts';
import type { Finding } from './outline.ts';
import type { ReviewReason } from './prediction.ts';

export const MAX_PAGE_ROWS = 1000;

/**
 * `needs-reads` lacks anyone's read, and `todo` the current reader's. Within that, `doubtful` is flagged by the
 * model and `confident` has an unflagged outline. `signed` has anyone's label; `flagged` a reader's flag.
 */
export const worklistFilterSchema = z.enum([
  'all',
  'todo',
  'doubtful',
  'confident',
  'drafts',
  'needs-reads',
  'signed',
  'disputed',
  'flagged',
  'not-mlo',
]);
export type WorklistFilter = z.infer<typeof worklistFilterSchema>;

/** `doubt` puts the most doubtful first, and images with no prediction yet last. */
export const worklistSortSchema = z.enum(['doubt', 'name', 'patient', 'imported']);

export const worklistQuerySchema = z.object({
  filter: worklistFilterSchema.default('all'),
  /** Every word must be in the file's name or the patient's name, id, date, side or view. */
  search: z.string().max(200).default(''),
  sort: worklistSortSchema.default('doubt'),
});
export type WorklistQuery = z.infer<typeof worklistQuerySchema>;

export interface WorklistRow extends Pick<
  ImageFacts,
  'width' | 'height' | 'patientName' | 'patientId' | 'studyDate' | 'laterality'
> {
  id: string;
  name: string;
  view: View | null;
  state: LabelState;
  reads: number;
  readsNeeded: number;
  signedByMe: boolean;
  hasDraft: boolean;
  /** What the model says; null before it has, and while its proposal is hidden. */
  finding: Finding | null;
  doubt: number | null;
  needsReview: boolean;
  reviewReasons: ReviewReason[];
  predictionError: string | null;
}

export interface WorklistPage {
  rows: WorklistRow[];
  /** How many rows the query has in all. */
  total: number;
}

/** The size of each filter, with no search. */
export type WorklistCounts = Record<WorklistFilter, number>;
