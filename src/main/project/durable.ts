import { randomUUID } from 'node:crypto';
import { closeSync, createWriteStream, fsyncSync, openSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CHUNK_BYTES } from './chunks.ts';
import { explained } from './storage-errors.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;
const NEW_FILE = { flag: 'wx', mode: PRIVATE_FILE, flush: true };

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

async function orNoFile(path: string, writing: Promise<void>): Promise<void> {
  try {
    await writing;
  } catch (error) {
    await rm(path, { force: true });
    throw explained(error);
  }
}

/** Writes a new private file through to the disk, or leaves none. */
export function writeFlushed(path: string, content: Content): Promise<void> {
  return orNoFile(path, writeFile(path, content, NEW_FILE));
}

/** The file appears whole or not at all, and one that was there is kept until then. Its content may come in small pieces. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`;
  const file = createWriteStream(partial, {
    ...NEW_FILE,
    flags: NEW_FILE.flag,
    highWaterMark: 4 * CHUNK_BYTES,
  });
  await orNoFile(
    partial,
    pipeline(content, file).then(() => rename(partial, path)),
  );
  flushFolder(dirname(path));
}
