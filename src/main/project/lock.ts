import { existsSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { PRIVATE_FILE } from './durable.ts';
import { explained, explaining, isBusy } from './storage-errors.ts';

/**
 * Takes a lock between processes, and returns what releases it; null if it is held. It is SQLite's lock on an empty
 * file, which the operating system releases however its holder ends.
 */
export function takeLock(path: string, waitMs: number): (() => void) | null {
  const sqlite = explaining(() => {
    // Closing any other descriptor of the file would drop a lock that this process holds.
    if (!existsSync(path)) writeFileSync(path, '', { mode: PRIVATE_FILE });
    return new DatabaseSync(path, { timeout: waitMs });
  });
  try {
    sqlite.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return () => sqlite.close();
  } catch (error) {
    sqlite.close();
    if (isBusy(error)) return null;
    throw explained(error);
  }
}
