import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '#shared/user-error.ts';

const PRIVATE = 0o700;

/** Where an export goes. What it creates is private to the user, as the project is. */
export class OutputFolder {
  readonly path: string;

  /**
   * It must be empty: files left by another export could be stale labels, or identified ones among de-identified.
   * If it is not, a new one whose name starts with `nestedName` is made inside it.
   */
  static async create(path: string, nestedName?: string): Promise<OutputFolder> {
    await mkdir(path, { recursive: true, mode: PRIVATE }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'EEXIST'
        ? new UserError(`${path} is a file. Export to a new or empty folder.`)
        : error;
    });
    if ((await readdir(path)).some((name) => !name.startsWith('.'))) {
      if (nestedName) return new OutputFolder(await mkdtemp(join(path, nestedName)));
      throw new UserError(`${path} is not empty. Export to a new or empty folder.`);
    }
    return new OutputFolder(path);
  }

  private constructor(path: string) {
    this.path = path;
  }

  async write(name: string, content: string | Uint8Array): Promise<void> {
    const path = join(this.path, name);
    await mkdir(dirname(path), { recursive: true, mode: PRIVATE });
    try {
      await writeFile(path, content, { mode: 0o600 });
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    }
  }
}
