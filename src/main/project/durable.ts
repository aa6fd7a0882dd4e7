import { randomUUID } from 'node:crypto';
import { closeSync, createWriteStream, fsyncSync, openSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { explained } from './storage-errors.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export type Content = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

/** A new name survives a power cut only once its folder is flushed. Windows neither needs nor allows it. */
export function flushFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a new private file through to the disk, or leaves none. */
export async function writeFlushed(path: string, content: Content): Promise<void> {
  try {
    await pipeline(content, createWriteStream(path, { flags: 'wx', mode: PRIVATE_FILE, flush: true }));
  } catch (error) {
    await rm(path, { force: true });
    throw explained(error);
  }
}

/** The file appears whole or not at all, and one that was there is kept until then. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`;
  await writeFlushed(partial, content);
  await rename(partial, path).finally(() => rm(partial, { force: true }));
  flushFolder(dirname(path));
}
