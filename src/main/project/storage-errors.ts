import { isUserError, UserError } from '#shared/user-error.ts';

const DISK_FULL = 'The disk is full. All that was saved before is safe; free some space and try again.';
const READ_ONLY = 'The project cannot be written: it is read-only, or belongs to another user.';
export const DAMAGED = 'The project’s database is damaged. Restore the project from a backup.';

const BUSY = 5;

/** By Node's code, or by SQLite's primary result code (sqlite.org/rescode.html). */
const CAUSES = new Map<string | number, string>([
  ['ENOSPC', DISK_FULL],
  ['EDQUOT', DISK_FULL],
  ['EFBIG', 'The file is too large for that disk. A FAT32 drive holds none above 4 GB.'],
  ['ERR_INVALID_STATE', 'The project was closed.'],
  [BUSY, 'Another Pecline is keeping the project busy. Try again when it has finished.'],
  [8, READ_ONLY],
  [10, 'The disk refused a read or a write; it may be full. All that was saved before is safe.'],
  [11, DAMAGED],
  [13, DISK_FULL],
  [14, READ_ONLY],
  [26, DAMAGED],
]);

function codeOf(error: unknown): string | number {
  const { code = '', errcode } = Object(error) as { code?: string; errcode?: number };
  return errcode === undefined ? code : errcode & 0xff;
}

export const isBusy = (error: unknown): boolean => codeOf(error) === BUSY;

/** Puts a failure of the disk or the database in a user's words, and leaves any other as it is. */
export function explained(error: unknown): unknown {
  const message = CAUSES.get(codeOf(error));
  return message ? new UserError(message, { cause: error }) : error;
}

/** Whether `explained` made it. */
export function isStorageFailure(error: unknown): error is UserError {
  return isUserError(error) && CAUSES.has(codeOf(error.cause));
}

export function explaining<T>(job: () => T): T {
  try {
    return job();
  } catch (error) {
    throw explained(error);
  }
}
