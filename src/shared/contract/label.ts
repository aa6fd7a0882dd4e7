import { z } from 'zod';
import { digestSchema, imageIdSchema, timeSchema } from './ids.ts';
import { bandSchema, columnsSchema, findingSchema, outlineSchema, pointSchema } from './outline.ts';

export const MAX_NOTE_LENGTH = 10_000;
const MAX_PINS = 256;

export const leaveOutSchema = z.enum(['implant', 'pacemaker', 'surgery', 'other']);
export type LeaveOut = z.infer<typeof leaveOutSchema>;

/** What a reader says about an image. The outline counts only when the finding is `segmented`. */
export const annotationSchema = z.object({
  finding: findingSchema,
  outline: outlineSchema,
  pins: z.array(pointSchema).max(MAX_PINS),
  nipple: pointSchema.nullable(),
  /** Asks for one more read. */
  secondOpinion: z.boolean(),
  /** Why the image must not be trained on. */
  leaveOut: leaveOutSchema.nullable(),
  note: z.string().max(MAX_NOTE_LENGTH),
});
export type Annotation = z.infer<typeof annotationSchema>;

/** The proposal unchanged, one of its alternatives, solved through pins, dragged or redrawn in part, or drawn from nothing. */
export const editMethodSchema = z.enum(['accepted', 'picked', 'pinned', 'dragged', 'drawn']);
export type EditMethod = z.infer<typeof editMethodSchema>;

export const methodSchema = z.enum([...editMethodSchema.options, 'batch', 'imported', 'chosen', 'consensus']);
export type Method = z.infer<typeof methodSchema>;

/** Such a label agrees with its model by construction. */
export const isAsProposed = ({ method }: { method: Method }): boolean =>
  method === 'accepted' || method === 'batch';

/** What signing takes. */
export const readingSchema = z.object({
  ...annotationSchema.shape,
  method: editMethodSchema,
  /** The model whose proposal the reader began with. */
  modelId: z.string().max(200).nullable(),
  /** Time spent on the case so far. */
  seconds: z.number().nonnegative(),
});
export type Reading = z.infer<typeof readingSchema>;

/** A reader's unsigned work on an image. */
export const draftSchema = readingSchema.extend({
  band: bandSchema.nullable(),
  /** The outline's `x` before any pin. */
  unpinnedX: columnsSchema,
});
export type Draft = z.infer<typeof draftSchema>;

/** A signed label. It never changes: a correction is a new revision that names this one as a parent. */
export const revisionSchema = z.object({
  id: z.uuid(),
  parents: z.array(z.uuid()),
  imageId: imageIdSchema,
  readerId: z.uuid(),
  /** An adjudication's parents are the reads that it settles. */
  kind: z.enum(['read', 'adjudication']),
  signedAt: timeSchema,
  method: methodSchema,
  modelId: readingSchema.shape.modelId,
  seconds: readingSchema.shape.seconds.nullable(),
  /** No other reader's outline could be seen. */
  independent: z.boolean(),
  /** The file that an imported label came from; the project keeps it under `digest`. */
  origin: z.object({ name: z.string(), digest: digestSchema }).nullable(),
  ...annotationSchema.shape,
});
export type Revision = z.infer<typeof revisionSchema>;

/** A revision as it is shown. */
export interface Label extends Revision {
  readerName: string;
}

/** `partial` has fewer reads than it needs; `disputed` awaits adjudication; `final` has its ground truth. */
export type LabelState = 'unread' | 'partial' | 'disputed' | 'final';

/** An image's ground truth: its only read, the consensus of reads that agree, or an adjudication. */
export interface FinalLabel extends Pick<Annotation, 'finding' | 'outline' | 'nipple' | 'leaveOut'> {
  basis: 'read' | 'consensus' | 'adjudication';
  /** The revisions that it is made from. */
  from: Label[];
}
