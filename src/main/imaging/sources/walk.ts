import { readdir, realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { hasImageExtension } from '../file-format.ts';
import { MAX_FOLDER_DEPTH } from '../limits.ts';
import { type Source, unreadable } from './source.ts';

export type OnFailure = (path: string, error: unknown) => void;

/** What operating systems and tools leave behind: resource forks, bins, and hidden folders. */
const LITTER = /(^|\/)(\._|\.[^/]*\/|(__MACOSX|\$RECYCLE\.BIN|System Volume Information|lost\+found)\/)/i;

export function isLitter(name: string): boolean {
  return LITTER.test(name);
}

/** Every regular file below a folder, in order of name. Links are followed, but not in circles. */
export async function filesBelow(
  root: string,
  onFailure: OnFailure,
  skipsFolder?: (realPath: string) => boolean,
): Promise<Source[]> {
  const files: Source[] = [];
  const visited = new Set<string>();

  async function visit(folder: string, depth: number): Promise<void> {
    if (depth > MAX_FOLDER_DEPTH)
      throw new UserError(`Folders are nested more than ${MAX_FOLDER_DEPTH} deep.`);
    const real = await realpath(join(root, folder));
    if (visited.has(real) || skipsFolder?.(real)) return;
    visited.add(real);
    const children = await readdir(real, { withFileTypes: true });
    for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = posix.join(folder, child.name);
      const path = join(root, name);
      const kind = child.isSymbolicLink() ? await stat(path).catch(() => null) : child;
      if (kind?.isDirectory()) {
        if (!isLitter(`${name}/`))
          await visit(name, depth + 1).catch((error) => onFailure(path, unreadable(error)));
      } else if ((kind ? kind.isFile() : hasImageExtension(name)) && !isLitter(name)) {
        files.push({ path, name });
      }
    }
  }

  await visit('', 0);
  return files;
}
