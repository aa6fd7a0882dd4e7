import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestSchema } from '#shared/contract/ids.ts';
import type { Database } from './database.ts';
import { digestOfFile } from './digest.ts';
import { flushFolder, PRIVATE_FOLDER } from './durable.ts';

export const OBJECTS_FOLDER = 'objects';

/** A flushed file in the project's scratch folder. */
export interface StagedFile {
  digest: string;
  path: string;
}

/** Its place below the project's folder, and in an archive. */
export function objectName(digest: string): string {
  return `${OBJECTS_FOLDER}/${digest.slice(0, 2)}/${digest}`;
}

/** The files that records refer to. */
export function objectsInUse(database: Database): string[] {
  return database.values(
    'SELECT id FROM images UNION SELECT originDigest FROM revisions WHERE originDigest NOT NULL UNION SELECT digest FROM models',
  );
}

/**
 * Source images, imported masks and models, byte for byte, each named by its SHA-256.
 * Files come and go only inside a database write, whose lock keeps one process from removing what another is adding.
 */
export class Objects {
  readonly #projectFolder: string;

  constructor(projectFolder: string) {
    this.#projectFolder = projectFolder;
  }

  pathOf(digest: string): string {
    return join(this.#projectFolder, objectName(digest));
  }

  /** Undefined when the file is missing. */
  sizeOf(digest: string): number | undefined {
    return statSync(this.pathOf(digest), { throwIfNoEntry: false })?.size;
  }

  /** What the file of that name holds now; null when it cannot be read. */
  digestOf(name: string): Promise<string | null> {
    return digestOfFile(this.pathOf(name)).catch(() => null);
  }

  keep(files: StagedFile[]): void {
    const changed = new Set<string>();
    for (const { digest, path } of files) {
      const folder = dirname(this.pathOf(digest));
      const isNew = mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
      if (isNew) changed.add(this.#projectFolder).add(dirname(folder));
      renameSync(path, this.pathOf(digest));
      changed.add(folder);
    }
    changed.forEach(flushFolder);
  }

  removeAllBut(wanted: Set<string>): void {
    const folder = join(this.#projectFolder, OBJECTS_FOLDER);
    if (!existsSync(folder)) return;
    for (const { name } of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      if (!wanted.has(name) && digestSchema.safeParse(name).success)
        rmSync(this.pathOf(name), { force: true });
    }
  }
}
