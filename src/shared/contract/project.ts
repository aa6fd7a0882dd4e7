import { z } from 'zod';
import type { Protocol, Reader } from './reader.ts';

export interface ProjectSummary {
  name: string;
  /** For display only: no call takes a path. */
  folder: string;
  reader: Reader;
  readers: Reader[];
  protocol: Protocol;
  /** The case that this reader had on screen last. */
  lastImageId: string | null;
}

export interface Refusal {
  path: string;
  cause: string;
}

export interface ImportReport {
  added: number;
  /** Already in the project. */
  duplicates: number;
  /** Masks that became signed labels. */
  labels: number;
  /** Added images that name no patient: one person's images may then fall on both sides of the split. */
  withoutPatient: number;
  refused: Refusal[];
  /** What is no failure, and may not be what the user meant. */
  notes: Refusal[];
  cancelled: boolean;
}

export interface MergeReport {
  images: number;
  labels: number;
  /** Labels kept for images that this project does not hold yet. */
  awaitingImages: number;
  /** Images and labels left out because they were purged here. */
  purged: number;
}

export interface VerifyReport {
  images: number;
  revisions: number;
  auditEntries: number;
  /** The last hash of each audit chain. Kept elsewhere, it shows later that nothing was rewritten. */
  auditHeads: string[];
  problems: string[];
}

export interface TaskProgress {
  task: 'import' | 'backup' | 'restore' | 'verify' | 'bundle' | 'merge' | 'export';
  done: number;
  total: number;
}

/** A patient who withdrew consent cannot be imported again; a wrong import can. */
export const purgeReasonSchema = z.enum(['wrong-import', 'consent-withdrawn']);
export type PurgeReason = z.infer<typeof purgeReasonSchema>;

export interface PurgeScope {
  images: number;
  revisions: number;
}
