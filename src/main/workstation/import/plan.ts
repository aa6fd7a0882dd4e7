import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { hasImageExtension } from '#imaging/file-format.ts';
import { isDataFolder } from '#imaging/sources/data-folder.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { type MaskFile, pairMasks, placesOf } from '#imaging/sources/masks.ts';
import { describeSource, type Source } from '#imaging/sources/source.ts';
import { isProject } from '#project/open-database.ts';
import { SCRATCH_FOLDER } from '#project/scratch.ts';
import type { Refusal } from '#shared/contract/project.ts';
import { isWithin } from '../is-within.ts';

const INSIDE_PROJECT = 'This lies inside the project’s folder. Move it out, and import it again.';

export interface Planned {
  source: Source;
  masks: MaskFile[];
}

export interface Plan {
  plan: Planned[];
  /** DICOM SEG files. */
  segmentations: Source[];
  refused: Refusal[];
  notes: Refusal[];
}

/**
 * A project may lie inside the folder that it imports, and none of its own files may be read: to close its database
 * as a file would drop this process's locks on it, and lose later labels (sqlite.org/howtocorrupt.html, 2.2).
 */
async function partByProject(
  paths: string[],
  projectFolder: string,
): Promise<Record<'outside' | 'inside', string[]>> {
  const [outside, inside]: string[][] = [[], []];
  for (const path of paths) {
    const real = await realpath(path).catch(() => path);
    if (!isWithin(projectFolder, real) || isWithin(join(projectFolder, SCRATCH_FOLDER), real))
      outside.push(path);
    else if (real !== projectFolder) inside.push(path);
  }
  return { outside, inside };
}

/** The DATA folders whose `masks/` was named without their `images/`. */
async function withOnlyMasks(sources: Source[]): Promise<Set<string>> {
  const folders = new Set(
    sources.flatMap((source) => placesOf(source, 'masks')).map((each) => each.dataFolder),
  );
  for (const folder of folders) if (!(await isDataFolder(folder))) folders.delete(folder);
  return folders;
}

/** Finds the images to import, and their masks. */
export async function planImport(
  paths: string[],
  projectFolder: string,
  skipsFile?: (path: string) => boolean,
): Promise<Plan> {
  const projects: string[] = [];
  const skipsFolder = (path: string): boolean => isProject(path) && projects.push(path) > 0;
  const { outside, inside } = await partByProject(paths, projectFolder);
  const found = await findSources(outside, { segmentations: true, skipsFolder, skipsFile });
  const { sources, masks, segmentations, failures: refused } = found;

  const notes: Refusal[] = [];
  for (const path of projects.filter((each) => each !== projectFolder)) {
    const cause = 'This is a project, and was left out. Hand out a bundle from it, and merge that.';
    (sources.length > 0 ? notes : refused).push({ path, cause });
  }

  // Without its manifest an image would lose its patient, and with that get a split that it could never leave.
  const barred = refused.filter(({ path }) => basename(path).toLowerCase() === 'manifest.csv');
  for (const failure of barred) failure.cause += ' The images beside it were left out.';
  const onlyMasks = await withOnlyMasks(sources);
  for (const path of onlyMasks)
    refused.push({ path, cause: 'Masks come in with their images: import this whole folder.' });
  const wanted = sources.filter(
    (source) =>
      !barred.some(({ path }) => isWithin(dirname(path), describeSource(source))) &&
      !placesOf(source, 'masks').some(({ dataFolder }) => onlyMasks.has(dataFolder)),
  );

  const { masksOf, ambiguous, strays } = pairMasks(wanted, masks);
  for (const { file, maskIsMissing } of strays) {
    const isPicture = hasImageExtension(file.name);
    const cause = isPicture
      ? 'It was left out: no image that is imported has its name.'
      : 'It was left out: a mask must be a picture.';
    if (isPicture || maskIsMissing)
      (isPicture && maskIsMissing ? refused : notes).push({ path: describeSource(file), cause });
  }
  return {
    plan: wanted.map((source) => ({ source, masks: masksOf.get(source) ?? [] })),
    segmentations,
    refused: [...refused, ...ambiguous, ...inside.map((path) => ({ path, cause: INSIDE_PROJECT }))],
    notes,
  };
}
