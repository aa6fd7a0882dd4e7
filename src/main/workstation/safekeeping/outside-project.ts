import { realpathSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import type { Project } from '#project/project.ts';
import { UserError } from '#shared/user-error.ts';

/** A file saved into the project could replace one of its own, and would be lost with it. */
export function checkOutside(project: Project, path: string): void {
  if ((realpathSync(dirname(path)) + sep).startsWith(project.folder + sep)) {
    throw new UserError('Save it outside the project’s folder.');
  }
}
