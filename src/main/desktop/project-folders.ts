import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

/** Not under Documents, which is often synchronised to a cloud. */
const projectsHome = resolve(process.env.PECLINE_PROJECTS || join(homedir(), 'Pecline'));

export const phantomProjectFolder: string = join(projectsHome, 'Phantoms');

/** An open project's folder is a real path, and a home folder is often a link. */
export function isPhantomProject(folder: string): boolean {
  return existsSync(phantomProjectFolder) && realpathSync(phantomProjectFolder) === folder;
}

/** Where images go when the user has chosen no project. The same folder of images always gets the same one. */
export function projectFolderFor(path: string): string {
  const source = realpathSync(statSync(path).isDirectory() ? path : dirname(path));
  // Many folders are called `images` or `DICOM`.
  const suffix = createHash('sha256').update(source).digest('hex').slice(0, 6);
  return join(projectsHome, `${basename(source).slice(0, 60) || 'Images'} (${suffix})`);
}
