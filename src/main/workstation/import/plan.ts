import { realpath } from 'node:fs/promises';
import { basename, dirname, resolve, sep } from 'node:path';
import { isDataFolder, type MaskFile, readDataFolder } from '#imaging/sources/data-folder.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { describeSource, type Source } from '#imaging/sources/source.ts';
import type { Refusal } from '#shared/contract/project.ts';
import { messageOf } from '#shared/user-error.ts';

export interface Planned {
  source: Source;
  masks: MaskFile[];
}

export interface Plan {
  plan: Planned[];
  /** DICOM SEG files. */
  segmentations: Source[];
  refused: Refusal[];
}

export const isWithin = (folder: string, path: string): boolean =>
  (resolve(path) + sep).startsWith(resolve(folder) + sep);

/** Those at or below what the user named. */
async function dataFoldersAmong(sources: Source[], paths: string[]): Promise<string[]> {
  const candidates = new Set(
    sources.flatMap(({ path }) => /^(.*)[\\/]images[\\/]/i.exec(resolve(path))?.[1] ?? []),
  );
  const found: string[] = [];
  for (const folder of candidates) {
    if (paths.some((path) => isWithin(path, folder)) && (await isDataFolder(folder))) found.push(folder);
  }
  return found;
}

/** Finds the images to import, and their masks. */
export async function planImport(paths: string[], projectFolder: string): Promise<Plan> {
  const { sources, segmentations, failures: refused } = await findSources(paths, { segmentations: true });

  // Without its manifest an image would lose its patient, and with that get a split that it could never leave.
  const barred = refused.filter(({ path }) => basename(path).toLowerCase() === 'manifest.csv');
  for (const failure of barred) failure.cause += ' The images beside it were left out.';
  const skipped = barred.map(({ path }) => dirname(path));
  // A project may lie inside the folder that it imports.
  for (const path of paths) {
    const real = await realpath(path).catch(() => path);
    if (isWithin(real, projectFolder)) skipped.push(resolve(path) + projectFolder.slice(real.length));
  }
  const wanted = sources.filter(
    (source) => !skipped.some((folder) => isWithin(folder, describeSource(source))),
  );

  const masks = new Map<string, MaskFile[]>();
  for (const folder of await dataFoldersAmong(wanted, paths)) {
    try {
      for (const item of await readDataFolder(folder))
        masks.set(resolve(describeSource(item.source)), item.masks);
    } catch (error) {
      refused.push({ path: folder, cause: `Its masks were left out. ${messageOf(error)}` });
    }
  }
  return {
    plan: wanted.map((source) => ({ source, masks: masks.get(resolve(describeSource(source))) ?? [] })),
    segmentations,
    refused,
  };
}
