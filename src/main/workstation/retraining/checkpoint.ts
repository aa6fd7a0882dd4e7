import { hash } from 'node:crypto';
import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Encoder } from 'cbor-x';
import type { Weights } from '#engine/model/weights.ts';
import { writeFlushed } from '#project/durable.ts';
import type { Project } from '#project/project.ts';
import type { Effort, LossCurve } from '#shared/contract/models.ts';
import type { Plan } from './plan.ts';

/** A retraining so far. It holds weights and ids, and neither pixels nor outlines. */
export interface Checkpoint {
  baseId: string;
  plan: Plan;
  /** The last revision that there was when it was planned. */
  upToRevision: number;
  effort: Effort;
  seed: number;
  legsDone: number;
  /** The share of the training that those legs make. */
  done: number;
  steps: number;
  /** For each stage that has begun. */
  weights: Weights[];
  curves: LossCurve[];
}

/** Changed with `Checkpoint` or with the way legs are laid out, which makes older checkpoints fail their checksum. */
const FORMAT = 'checkpoint 1';
const DIGEST_BYTES = 32;

const cbor = new Encoder({ useRecords: false, copyBuffers: true } as object);

const pathIn = ({ folder }: Project): string => join(folder, 'retraining.checkpoint');
const checksum = (body: Uint8Array): Buffer => hash('sha256', FORMAT + hash('sha256', body), 'buffer');

export function saveCheckpoint(project: Project, checkpoint: Checkpoint): Promise<void> {
  const body = cbor.encode(checkpoint);
  return project.scratch.withFolder(async (folder) => {
    const staged = join(folder, 'checkpoint');
    await writeFlushed(staged, [checksum(body), body]);
    await rename(staged, pathIn(project));
  });
}

/** A damaged one is as good as none: all that is lost is time. */
export async function readCheckpoint(project: Project): Promise<Checkpoint | null> {
  const bytes = await readFile(pathIn(project)).catch(() => Buffer.of());
  const body = bytes.subarray(DIGEST_BYTES);
  return checksum(body).equals(bytes.subarray(0, DIGEST_BYTES)) ? (cbor.decode(body) as Checkpoint) : null;
}

export function dropCheckpoint(project: Project): Promise<void> {
  return rm(pathIn(project), { force: true });
}
