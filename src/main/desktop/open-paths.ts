import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { BACKUP_EXTENSION, BUNDLE_EXTENSION } from '#shared/contract/calls/safekeeping.ts';
import { UserError } from '#shared/user-error.ts';
import { isProject } from '#workstation/projects/open-project.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { isPhantomProject, projectFolderFor } from './project-folders.ts';
import type { SendEvent } from './window.ts';

export type Destination = 'open-project' | 'own-project';

const hasExtension = (path: string, extension: string): boolean =>
  extname(path).toLowerCase() === `.${extension}`;

/** Opens the project that paths name or belong in, and gives those of them that are still to be added to it. */
export async function openProjectFor(
  station: Workstation,
  paths: string[],
  into: Destination,
): Promise<string[]> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new UserError(`${missing} does not exist.`);
  if (paths.some((path) => hasExtension(path, BACKUP_EXTENSION))) {
    throw new UserError('That is a backup. To open it, choose File, then Restore a backup.');
  }

  const [project, ...otherProjects] = paths.filter((path) => isProject(path));
  if (otherProjects.length > 0) throw new UserError('Open one project at a time.');
  if (project) {
    await station.call('openProject', undefined, [project]);
    return paths.filter((path) => path !== project);
  }

  const open = await station.call('project');
  // Real images never join the phantoms, whose labels are only practice.
  if (into === 'own-project' || !open || isPhantomProject(open.folder)) {
    await station.call('createProject', undefined, [projectFolderFor(paths[0])]);
  }
  return paths;
}

/** Merges the bundles among the paths into the open project, and imports the rest. */
export async function addToProject(station: Workstation, send: SendEvent, paths: string[]): Promise<void> {
  const { bundles = [], images } = Object.groupBy(paths, (path) =>
    hasExtension(path, BUNDLE_EXTENSION) ? 'bundles' : 'images',
  );
  for (const bundle of bundles) send('merged', await station.call('mergeBundle', undefined, [bundle]));
  if (images) send('imported', await station.call('importImages', undefined, images));
}
