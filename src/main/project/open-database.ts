import { chmodSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { Database } from './database.ts';
import { flushFolder, PRIVATE_FILE, PRIVATE_FOLDER } from './durable.ts';
import { OBJECTS_FOLDER } from './objects.ts';
import { MIGRATIONS } from './schema.ts';
import { DAMAGED, explaining } from './storage-errors.ts';

export const DATABASE_FILE = 'project.sqlite';

export function isProject(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE));
}

/** Whether a project can be made here without mixing with other files. Hidden ones, a file manager's, do not count. */
export function isVacant(folder: string): boolean {
  return !existsSync(folder) || readdirSync(folder).every((name) => name.startsWith('.'));
}

/** The empty database comes first, so a folder left by a kill at any later moment opens. */
export function makeProjectFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`${folder} is a file. A project is a folder: name a new one.`);
  if (!isVacant(folder)) {
    if (isProject(folder)) return;
    throw new UserError(`${folder} holds other files and is not a project. Choose a new or empty folder.`);
  }
  explaining(() => {
    mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    chmodSync(folder, PRIVATE_FOLDER);
    // SQLite gives its journal the same mode.
    writeFileSync(join(folder, DATABASE_FILE), '', { flag: 'a', mode: PRIVATE_FILE });
    flushFolder(dirname(folder));
  });
}

function checkedVersion(database: Database, folder: string): number {
  const hasObjects = existsSync(join(folder, OBJECTS_FOLDER));
  const version = database.value<number>('PRAGMA user_version')!;
  if (version > MIGRATIONS.length) {
    throw new UserError(
      `${folder} was made by a newer Pecline. Update Pecline to open it; it was not changed.`,
    );
  }
  // An emptied database must not pass for a new one.
  if (version === 0 && hasObjects) throw new UserError(DAMAGED);
  return version;
}

export function openDatabase(folder: string): Database {
  if (!isProject(folder)) throw new UserError(`${folder} is not a Pecline project.`);
  const database = new Database(join(folder, DATABASE_FILE));
  try {
    const isCurrent = checkedVersion(database, folder) === MIGRATIONS.length;
    database.execute(`
      PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
      PRAGMA cache_size = -65536; PRAGMA journal_size_limit = 67108864; PRAGMA temp_store = MEMORY`);
    if (isCurrent) return database;
    database.write(() => {
      // Another process may have migrated while this one waited for the lock.
      for (const migration of MIGRATIONS.slice(checkedVersion(database, folder))) database.execute(migration);
      database.execute(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
