import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PRIVATE_FOLDER } from './durable.ts';
import { explaining } from './storage-errors.ts';

export const SCRATCH_FOLDER = 'scratch';

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Temporary files. They hold patient data, so they stay inside the project, on the same disk as their final place. */
export class Scratch {
  readonly #folder: string;

  constructor(projectFolder: string) {
    this.#folder = join(projectFolder, SCRATCH_FOLDER);
  }

  /** Lends a job an empty folder. */
  async withFolder<T>(job: (folder: string) => Promise<T>): Promise<T> {
    const folder = join(this.#folder, `${process.pid}-${randomUUID()}`);
    explaining(() => mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER }));
    try {
      return await job(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Removes what killed processes left. */
  clearAbandoned(): void {
    if (!existsSync(this.#folder)) return;
    for (const name of readdirSync(this.#folder)) {
      if (!isRunning(Number.parseInt(name)))
        rmSync(join(this.#folder, name), { recursive: true, force: true });
    }
  }
}
