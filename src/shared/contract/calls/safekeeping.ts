import { z } from 'zod';
import { oneImageSchema } from '../ids.ts';
import { purgeReasonSchema } from '../project.ts';
import type { MergeReport, ProjectSummary, PurgeScope, VerifyReport } from '../project.ts';
import { worklistQuerySchema } from '../worklist.ts';
import { nothing, returns } from './call.ts';

export const BACKUP_EXTENSION = 'pecline-backup';
export const BUNDLE_EXTENSION = 'pecline-bundle';

export const safekeepingCalls = {
  verifyProject: { args: nothing, result: returns<VerifyReport>() },
  backUpProject: {
    args: nothing,
    result: returns<{ images: number; damaged: number }>(),
    asks: [{ kind: 'new-file', title: 'Back up the project', extension: BACKUP_EXTENSION }],
  },
  /** Restores into a new folder, and opens that. */
  restoreProject: {
    args: nothing,
    result: returns<ProjectSummary>(),
    asks: [
      { kind: 'file', title: 'Choose a backup', extension: BACKUP_EXTENSION },
      { kind: 'new-folder', title: 'Restore to' },
    ],
  },
  exportAudit: {
    args: nothing,
    result: returns<{ entries: number }>(),
    asks: [{ kind: 'new-file', title: 'Export the audit trail', extension: 'jsonl' }],
  },
  /** What purging this image's patient would remove. */
  purgeScope: { args: oneImageSchema, result: returns<PurgeScope>() },
  purgePatient: { args: oneImageSchema.extend({ reason: purgeReasonSchema }), result: returns<PurgeScope>() },
  /** Bundles rows of a worklist for another workstation to read. */
  handOutBatch: {
    args: worklistQuerySchema.extend({
      offset: z.int().nonnegative().default(0),
      limit: z.int().positive().optional(),
    }),
    result: returns<{ images: number; labels: number }>(),
    asks: [{ kind: 'new-file', title: 'Hand out a batch', extension: BUNDLE_EXTENSION }],
  },
  /** Bundles every label and the audit trail, without the images. */
  returnLabels: {
    args: nothing,
    result: returns<{ labels: number }>(),
    asks: [{ kind: 'new-file', title: 'Return labels', extension: BUNDLE_EXTENSION }],
  },
  mergeBundle: {
    args: nothing,
    result: returns<MergeReport>(),
    asks: [{ kind: 'file', title: 'Merge a bundle', extension: BUNDLE_EXTENSION }],
  },
} as const;
