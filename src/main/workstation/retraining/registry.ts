import { join } from 'node:path';
import { decodeModel } from '#engine/model/model-file.ts';
import { digestOfBytes } from '#project/digest.ts';
import { writeFlushed } from '#project/durable.ts';
import type { Project } from '#project/project.ts';
import type { ModelRecord } from '#shared/contract/models.ts';
import { UserError } from '#shared/user-error.ts';
import { type ModelFile, readModelFile } from '../models/model-files.ts';
import type { Workstation } from '../workstation.ts';

type Provenance = Pick<ModelRecord, 'origin'> & Partial<Pick<ModelRecord, 'parentId' | 'comparison'>>;

export function recordOf({ id, bytes }: ModelFile, provenance: Provenance): ModelRecord {
  const runs = decodeModel(bytes).history.map(({ method, finishedAt, images, steps }) => ({
    method,
    finishedAt,
    images: images.length,
    steps,
  }));
  return { id, parentId: null, comparison: null, addedAt: new Date().toISOString(), runs, ...provenance };
}

/** Stores a model, together with whatever `alongside` writes. */
export function register(
  project: Project,
  readerId: string,
  file: ModelFile,
  provenance: Provenance,
  alongside?: () => void,
): Promise<void> {
  return project.scratch.withFolder(async (folder) => {
    const staged = { digest: await digestOfBytes(file.bytes), path: join(folder, 'model') };
    await writeFlushed(staged.path, [file.bytes]);
    project.database.write(() => {
      project.models.add(recordOf(file, provenance), staged, readerId);
      alongside?.();
    });
  });
}

/** The project keeps its own copy of the starter model, since a later Pecline will ship another. Returns its id. */
export async function keepStarter(project: Project, readerId: string): Promise<string> {
  const starter = await readModelFile();
  if (!project.models.has(starter.id)) await register(project, readerId, starter, { origin: 'starter' });
  return starter.id;
}

export async function fileOf({ models }: Project, id: string): Promise<ModelFile> {
  const { version } = models.get(id);
  return readModelFile(models.pathOf(id)).catch((cause: unknown) => {
    const message = `The file of model version ${version} is damaged or missing. Import it again, or restore a backup.`;
    throw new UserError(message, { cause });
  });
}

/** Until a model is promoted, the starter is current. */
export function promotionsIn({ models }: Project, starterId: string): string[] {
  return models.promotions.length > 0 ? models.promotions : [starterId];
}

export function promote(project: Project, readerId: string, id: string, starterId: string): void {
  project.database.write(() => {
    const promotions = promotionsIn(project, starterId);
    if (promotions.at(-1) !== id)
      project.models.setPromotions([...promotions, id], 'model-promoted', readerId);
  });
}

export function announceModels(station: Workstation): void {
  station.predictions.followModel();
  station.events.emit('modelsChanged', undefined);
}
