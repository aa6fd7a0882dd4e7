import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Project } from '#project/project.ts';
import { UserError } from '#shared/user-error.ts';
import { isWithin } from '../is-within.ts';

/**
 * A file saved into the project could replace one of its own, and would be lost with it. Even to read its database
 * as a file would drop this process's locks on it (sqlite.org/howtocorrupt.html, 2.2).
 */
export function checkOutside(project: Project, path: string): void {
  if (!existsSync(path)) return checkOutside(project, dirname(resolve(path)));
  if (isWithin(project.folder, realpathSync(path)))
    throw new UserError('Choose a place outside the project’s folder.');
}

/** Before a long job that ends by saving a file. */
export function checkDestination(project: Project, path: string): void {
  if (!existsSync(dirname(path))) throw new UserError(`There is no folder ${dirname(path)}.`);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${path} is a folder. Name the file to save.`);
  checkOutside(project, path);
}
