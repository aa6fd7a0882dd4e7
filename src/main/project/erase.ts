import { isUserError, UserError } from '#shared/user-error.ts';
import { objectsInUse } from './objects.ts';
import type { Project } from './project.ts';

// The second half of a purge: its records are gone, and their bytes must go too. Each step that is due is a
// setting, so that a kill, a full disk or another process can delay it and no more.

const [REWRITE_DUE, TRUNCATION_DUE] = ['rewriteDue', 'truncationDue'];

/** In the write that removes the records. */
export function orderErasure({ settings, audit }: Project): void {
  settings.set(REWRITE_DUE, audit.head!.hash);
}

/** The journal holds older pages, and can be emptied only while nobody is reading from it. */
export function truncateJournalIfDue({ database, settings }: Project): void {
  if (!settings.get(TRUNCATION_DUE)) return;
  const isInUse = database.impatiently(() => database.value<number>('PRAGMA wal_checkpoint(TRUNCATE)'));
  if (!isInUse) settings.set(TRUNCATION_DUE, false);
}

function eraseIfDue(project: Project): void {
  const { database, settings, objects } = project;
  const order = settings.get<string | null>(REWRITE_DUE);
  if (order) {
    database.write(() => objects.removeAllBut(new Set(objectsInUse(database))));
    // SQLite zeroes a deleted row, but not the copies that it left behind whenever it moved between pages.
    database.execute('VACUUM');
    database.write(() => {
      // Another process may have purged meanwhile.
      if (settings.get(REWRITE_DUE) === order) settings.set(REWRITE_DUE, null);
      settings.set(TRUNCATION_DUE, true);
    });
  }
  truncateJournalIfDue(project);
}

/** Returns why it could not be finished, which must not keep a project from opening. */
export function tryErasing(project: Project): UserError | null {
  try {
    eraseIfDue(project);
    return null;
  } catch (error) {
    if (!isUserError(error)) throw error;
    const next = 'The patient is purged, but their bytes will be erased only when the project next opens.';
    return new UserError(`${next} ${error.message}`, { cause: error });
  }
}
