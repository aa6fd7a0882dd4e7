import { z } from 'zod';
import { bandSchema, columnsSchema, findingSchema, outlineSchema, pointSchema } from './outline.ts';

export const reviewReasonSchema = z.enum([
  'wide-band',
  'two-edges',
  'unfamiliar',
  'no-muscle',
  'view-inferred',
  'implant',
  'synthetic-2d',
  'turned',
]);
export type ReviewReason = z.infer<typeof reviewReasonSchema>;

/** The model's distribution over columns at each of a prediction's `y`: the heatmap, and what pins are solved on. */
export const rowEvidenceSchema = z.object({
  columns: z.int().positive(),
  /** Column j is centred on x = `firstX` + j × `stepX`. The step is negative when the chest wall is on the right. */
  firstX: z.number(),
  stepX: z.number(),
  /** Rows × columns of −log p relative to the row's peak, in steps of `NATS_PER_COST`. */
  costs: z.instanceof(Uint8Array<ArrayBufferLike>),
});
export type RowEvidence = z.infer<typeof rowEvidenceSchema>;
export const NATS_PER_COST = 1 / 10;

/** `y` is evenly spaced over the whole breast, and empty for `not-mlo`. */
export const predictionSchema = z.object({
  ...outlineSchema.shape,
  ...bandSchema.shape,
  status: findingSchema,
  /** Whether the pixels, rather than a tag or a reader, said if this is an MLO. */
  viewInferred: z.boolean(),
  /** Other outlines, each like `x`. */
  alternatives: z.array(columnsSchema),
  evidence: rowEvidenceSchema.nullable(),
  nipple: pointSchema.nullable(),
  /** Orders the worklist; 1 and above needs review. */
  doubt: z.number(),
  reviewReasons: z.array(reviewReasonSchema),
  needsReview: z.boolean(),
});
export type Prediction = z.infer<typeof predictionSchema>;
