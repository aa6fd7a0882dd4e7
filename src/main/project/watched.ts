import type { Database } from './database.ts';

/** The files of the watched folder that have been dealt with, each as a digest of its path, size and times. */
export class Watched {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  has(version: string): boolean {
    return this.#database.row('SELECT 1 FROM watched WHERE version = :version', { version }) !== undefined;
  }

  add(versions: string[]): void {
    const sql = 'INSERT OR IGNORE INTO watched SELECT value FROM json_each(:versions)';
    this.#database.run(sql, { versions: JSON.stringify(versions) });
  }
}
