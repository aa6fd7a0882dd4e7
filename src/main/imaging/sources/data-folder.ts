import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { stemOf } from '../file-format.ts';
import { findSources } from './find-sources.ts';
import { type MaskFile, pairMasks } from './masks.ts';
import type { Source } from './source.ts';

export interface DataItem {
  source: Source;
  /** From the manifest. */
  patient: string | null;
  masks: MaskFile[];
  /** The path of the mask that settled its readers' differences, as an export writes it. */
  finalMask: string | null;
}

async function childNamed(folder: string, name: string): Promise<string | undefined> {
  const child = (await readdir(folder).catch(() => [])).find((found) => found.toLowerCase() === name);
  return child && join(folder, child);
}

/** Whether it has both `images/` and `masks/`. */
export async function isDataFolder(folder: string): Promise<boolean> {
  return Boolean((await childNamed(folder, 'images')) && (await childNamed(folder, 'masks')));
}

/** The images of a DATA folder, each with its masks, if any. Refuses a folder where a label could go astray. */
export async function readDataFolder(folder: string): Promise<DataItem[]> {
  const [imageFolder, maskFolder] = [await childNamed(folder, 'images'), await childNamed(folder, 'masks')];
  if (!imageFolder) throw new UserError(`${folder}: This is not a DATA folder: it has no images/ in it.`);
  const { sources, masks, failures } = await findSources([imageFolder, ...(maskFolder ? [maskFolder] : [])]);
  const { masksOf, ambiguous } = pairMasks(sources, masks);
  const [failure] = [...failures, ...ambiguous];
  if (failure) throw new UserError(`${failure.path}: ${failure.cause}`);
  const finals = new Set(await readdir(join(folder, 'final')).catch(() => []));
  const finalOf = (name: string): string | null => (finals.has(name) ? join(folder, 'final', name) : null);
  return sources.map((source) => ({
    source,
    patient: source.row?.patient ?? null,
    masks: masksOf.get(source) ?? [],
    finalMask: finalOf(`${stemOf(source.name)}.mask.png`),
  }));
}
