import { z } from 'zod';
import type { StoredImage } from '../../greyscale/stored-image.ts';
import type { Case, Landmarks } from '../case.ts';
import type { EngineState } from '../engine.ts';
import { imageIdSchema, oneImageSchema } from '../ids.ts';
import { draftSchema, readingSchema } from '../label.ts';
import type { Label } from '../label.ts';
import { MAX_PAGE_ROWS } from '../worklist.ts';
import { nothing, returns } from './call.ts';

const deviations = z.number().min(-10).max(10);

export const readingCalls = {
  /** Answers at once and changes nothing, so it serves to fetch ahead. `caseChanged` says when to ask again. */
  case: { args: oneImageSchema, result: returns<Case>() },
  /** This case is on screen: it is predicted first, and the project reopens on it. */
  focusCase: { args: oneImageSchema, result: nothing },
  /** Also for a case with no prediction, or a hidden one. */
  landmarks: { args: oneImageSchema, result: returns<Landmarks>() },
  /** `maxSize` is the most rows or columns wanted. */
  pixels: {
    args: oneImageSchema.extend({ maxSize: z.int().positive().optional() }),
    result: returns<StoredImage>(),
  },
  /** Null discards the draft. */
  saveDraft: { args: oneImageSchema.extend({ draft: draftSchema.nullable() }), result: nothing },
  /** Answers once the label is on disk, and clears the draft. */
  sign: { args: oneImageSchema.extend({ reading: readingSchema }), result: returns<Label>() },
  /** Signs the proposals that were shown. Skips any that has been replaced, has a draft or is signed by this reader. */
  signBatch: {
    args: z.object({
      proposals: z.array(z.object({ imageId: imageIdSchema, modelId: z.string() })).max(MAX_PAGE_ROWS),
      /** For the whole page. */
      seconds: z.number().nonnegative(),
    }),
    result: returns<{ signed: string[]; skipped: string[] }>(),
  },
  /** Says whether the image is an MLO, over its tags and its pixels, and predicts it again. Null withdraws that. */
  overrideView: { args: oneImageSchema.extend({ isMlo: z.boolean().nullable() }), result: nothing },
  /** The outline at a point of the principal plane, in standard deviations; like a prediction's `x`. */
  alternativeAt: {
    args: oneImageSchema.extend({ point: z.tuple([deviations, deviations]) }),
    result: returns<number[]>(),
  },
  /** Every revision that this reader may see, newest first. */
  history: { args: oneImageSchema, result: returns<Label[]>() },
  engineState: { args: nothing, result: returns<EngineState>() },
} as const;
