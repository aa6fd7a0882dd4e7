import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const PREFIX = '.staging-';
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

export function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

/** An interrupted set-up leaves gigabytes behind. */
async function removeAbandoned(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const path = join(parent, name);
    if (name.startsWith(PREFIX) && Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) {
      await remove(path);
    }
  }
}

/** Lends a job a path that does not exist yet, on the same disc as `parent`. */
export async function withStaging<T>(parent: string, job: (path: string) => Promise<T>): Promise<T> {
  await mkdir(parent, { recursive: true });
  await removeAbandoned(parent);
  const staging = await mkdtemp(join(parent, PREFIX));
  try {
    return await job(join(staging, 'new'));
  } finally {
    await remove(staging);
  }
}

/** Makes `target` appear whole or not at all. Of two set-ups that race, the first one's stays. */
export function createWhole(target: string, create: (path: string) => Promise<void>): Promise<void> {
  return withStaging(dirname(target), async (path) => {
    await create(path);
    if (!existsSync(target)) await rename(path, target);
  });
}
