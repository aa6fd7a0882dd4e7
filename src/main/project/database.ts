import { backup, DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { explained, explaining, isBusy } from './storage-errors.ts';

/** How long a write waits for another process's to end. */
const BUSY_TIMEOUT_MS = 30_000;
/** A write that waits tries this often, and so never misses a gap. SQLite's own tries slow down to ten a second. */
const RETRY_MS = 1;
const GAP_MS = 3;

export type Parameters = Record<string, SQLInputValue>;

/** One SQLite connection, with named parameters, cached statements and errors in a user's words. */
export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string) {
    this.#sqlite = explaining(() => new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS }));
  }

  execute(script: string): void {
    explaining(() => this.#sqlite.exec(script));
  }

  /** Returns how many rows changed. */
  run(sql: string, parameters: Parameters = {}): number {
    return explaining(() => Number(this.#prepared(sql).run(parameters).changes));
  }

  rows<Row>(sql: string, parameters: Parameters = {}): Row[] {
    return explaining(() => this.#prepared(sql).all(parameters) as Row[]);
  }

  row<Row>(sql: string, parameters: Parameters = {}): Row | undefined {
    return this.rows<Row>(sql, parameters)[0];
  }

  /** The first column of each row. */
  values<Value>(sql: string, parameters: Parameters = {}): Value[] {
    return this.rows<Record<string, Value>>(sql, parameters).map((row) => Object.values(row)[0]);
  }

  value<Value>(sql: string, parameters: Parameters = {}): Value | undefined {
    return this.values<Value>(sql, parameters)[0];
  }

  /** Every row of a table in order, a page at a time, so that no statement stays open while the caller awaits. */
  *scan<Row>(table: string, columns: string, condition = 'true'): Generator<Row> {
    const sql = `SELECT rowid AS place, ${columns} FROM ${table}
      WHERE rowid > :after AND ${condition} ORDER BY rowid LIMIT 256`;
    for (let after: number | undefined = 0; after !== undefined;) {
      const page: (Row & { place: number })[] = this.rows(sql, { after });
      yield* page;
      after = page.at(-1)?.place;
    }
  }

  /** All of a synchronous job's writes reach the disk before this returns, or none does. Inner calls join the outer. */
  write<T>(job: () => T): T {
    if (explaining(() => this.#sqlite.isTransaction)) return job();
    this.#begin();
    try {
      const result = job();
      this.execute('COMMIT');
      return result;
    } catch (error) {
      // After a full disk SQLite has rolled back already.
      if (this.#sqlite.isTransaction) this.execute('ROLLBACK');
      throw explained(error);
    }
  }

  /** For one of a long run of writes. SQLite has no queue for its lock, so this leaves a gap for others to take it in. */
  async writeInTurn(job: () => void): Promise<void> {
    this.write(job);
    await setTimeout(GAP_MS);
  }

  /** Runs a job whose statements give up at once if another connection is in their way. */
  impatiently<T>(job: () => T): T {
    this.execute(`PRAGMA busy_timeout = ${RETRY_MS}`);
    try {
      return job();
    } finally {
      this.execute(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  async copyTo(path: string): Promise<void> {
    await backup(this.#sqlite, path, { rate: 4096 }).catch((error: unknown) =>
      Promise.reject(explained(error)),
    );
  }

  close(): void {
    this.#sqlite.close();
  }

  #begin(): void {
    const deadline = performance.now() + BUSY_TIMEOUT_MS;
    this.impatiently(() => {
      for (;;) {
        try {
          return this.#sqlite.exec('BEGIN IMMEDIATE');
        } catch (error) {
          if (!isBusy(error) || performance.now() > deadline) throw explained(error);
        }
      }
    });
  }

  #prepared(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#sqlite.prepare(sql);
      statement.setAllowUnknownNamedParameters(true);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
