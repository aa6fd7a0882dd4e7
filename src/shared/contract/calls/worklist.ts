import { z } from 'zod';
import type { Overlay } from '../case.ts';
import { oneImageSchema } from '../ids.ts';
import { MAX_PAGE_ROWS, worklistQuerySchema } from '../worklist.ts';
import type { WorklistCounts, WorklistPage } from '../worklist.ts';
import { nothing, returns } from './call.ts';

export const THUMBNAIL_SIZE = 384;

export const worklistCalls = {
  worklist: {
    args: worklistQuerySchema.extend({
      offset: z.int().nonnegative().default(0),
      limit: z.int().positive().max(MAX_PAGE_ROWS).default(100),
    }),
    result: returns<WorklistPage>(),
  },
  worklistCounts: { args: nothing, result: returns<WorklistCounts>() },
  /** A JPEG of the default display, unflipped, within `THUMBNAIL_SIZE`. It never changes. */
  thumbnail: { args: oneImageSchema, result: returns<Uint8Array>() },
  overlay: { args: oneImageSchema, result: returns<Overlay | null>() },
} as const;
