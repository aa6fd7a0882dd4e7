import { z } from 'zod';
import type { AgreementReport } from '../agreement.ts';
import { oneImageSchema } from '../ids.ts';
import { readingSchema } from '../label.ts';
import type { Label } from '../label.ts';
import type { ProjectSummary } from '../project.ts';
import { protocolSchema, readCountSchema, readerSchema } from '../reader.ts';
import type { Reader } from '../reader.ts';
import { nothing, returns } from './call.ts';

const decisionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('choose'), revisionId: z.uuid() }),
  z.object({ kind: z.literal('consensus') }),
  z.object({ kind: z.literal('edit'), reading: readingSchema }),
]);

export const readerCalls = {
  switchReader: { args: z.object({ readerId: z.uuid() }), result: returns<ProjectSummary>() },
  /** Adds a reader, or with an id changes one. For a lead. */
  saveReader: {
    args: readerSchema.omit({ changedAt: true }).partial({ id: true }),
    result: returns<Reader>(),
  },
  /** For a lead. */
  setProtocol: { args: protocolSchema.partial(), result: returns<ProjectSummary>() },
  /** Asks for more reads of one image than the protocol does. For a lead. */
  requestReads: { args: oneImageSchema.extend({ reads: readCountSchema }), result: nothing },
  /** Settles the reads that were shown, and is refused if they have changed. For a radiologist or a lead. */
  adjudicate: {
    args: oneImageSchema.extend({ readIds: z.array(z.uuid()).max(1000), decision: decisionSchema }),
    result: returns<Label>(),
  },
  agreement: { args: nothing, result: returns<AgreementReport>() },
} as const;
