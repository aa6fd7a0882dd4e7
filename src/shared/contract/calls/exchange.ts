import { z } from 'zod';
import { exportRequestSchema, type ExportReport } from '../export.ts';
import { imageIdSchema } from '../ids.ts';
import {
  networkSettingsSchema,
  type PacsState,
  peerNameSchema,
  type RetrieveReport,
  ruleSchema,
  type StudyMatches,
  studyQuerySchema,
  uidSchema,
} from '../pacs.ts';
import { nothing, returns } from './call.ts';

const onePeerSchema = z.object({ peer: peerNameSchema });

export const exchangeCalls = {
  exportResults: {
    args: exportRequestSchema,
    result: returns<ExportReport>(),
    asks: [{ kind: 'new-folder', title: 'Export to a folder' }],
  },
  cancelExport: { args: nothing, result: nothing },

  pacsState: { args: nothing, result: returns<PacsState>() },
  /** Changes only what is given. */
  configurePacs: { args: networkSettingsSchema.partial(), result: nothing },
  chooseTlsFiles: {
    args: nothing,
    result: nothing,
    asks: [
      { kind: 'file', title: "This workstation's certificate (PEM)" },
      { kind: 'file', title: "That certificate's private key (PEM)" },
      { kind: 'file', title: "The authority that signed the peers' certificates (PEM)" },
    ],
  },
  watchFolder: { args: nothing, result: nothing, asks: [{ kind: 'folder', title: 'Watch a folder' }] },
  stopWatching: { args: nothing, result: nothing },

  echoPeer: { args: onePeerSchema, result: nothing },
  findStudies: { args: onePeerSchema.extend({ query: studyQuerySchema }), result: returns<StudyMatches>() },
  retrieveStudy: { args: onePeerSchema.extend({ studyUid: uidSchema }), result: returns<RetrieveReport>() },
  /** Queues the result of one image, or of all, and answers how many objects that is. */
  sendResults: { args: ruleSchema.extend({ imageId: imageIdSchema.optional() }), result: returns<number>() },
  retrySends: { args: nothing, result: nothing },
  discardSends: { args: nothing, result: nothing },
} as const;
