import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { isUserError, messageOf, UserError } from '#shared/user-error.ts';
import { checkFileSize } from '../limits.ts';
import { refusingAs } from '../refusals.ts';
import type { ManifestRow } from './manifest.ts';
import { readZipEntry, type ZipEntry } from './zip.ts';

/** A file, or an entry of a zip file, that should be an image. Plain data, so it can be sent to a thread. */
export interface Source {
  path: string;
  entry?: ZipEntry;
  /** Its path below the folder or archive that the user gave, with forward slashes. */
  name: string;
  row?: ManifestRow;
}

/** Something that could not be read, and why, in a user's words. */
export interface Failure {
  path: string;
  cause: string;
}

/** The path to show; an archive reads as a folder. */
export function describeSource({ path, entry }: Source): string {
  return entry ? join(path, entry.name) : path;
}

const SYSTEM_ERRORS = new Map([
  ['ENOENT', 'There is no such file or folder.'],
  ['EACCES', 'You do not have permission to read it.'],
  ['EISDIR', 'This is a folder, not a file.'],
  ['ELOOP', 'This is a link that leads to itself.'],
]);

export function unreadable(cause: unknown): UserError {
  if (isUserError(cause)) return cause;
  const { code = '', path = '' } = cause as NodeJS.ErrnoException;
  // Node lists such a name with U+FFFD for the bytes that it cannot read, and then finds no file by it.
  if (code === 'ENOENT' && path.includes('\ufffd'))
    return new UserError('Its name is not valid UTF-8; rename it.');
  const known = SYSTEM_ERRORS.get(code);
  return new UserError(known ?? `It cannot be read: ${messageOf(cause)}`, { cause });
}

/** All of a source's bytes, or only the first `length`. */
export function readSourceBytes(
  { path, entry }: Pick<Source, 'path' | 'entry'>,
  length?: number,
): Promise<Buffer> {
  return refusingAs(unreadable, async () => {
    const file = await open(path);
    try {
      if (entry) return await readZipEntry(file, entry, length);
      if (length) {
        const { buffer, bytesRead } = await file.read(Buffer.alloc(length));
        return buffer.subarray(0, bytesRead);
      }
      checkFileSize((await file.stat()).size);
      return await file.readFile();
    } finally {
      await file.close();
    }
  });
}
