import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { z } from 'zod';
import { digestSchema, timeSchema } from '#shared/contract/ids.ts';
import type { Database } from './database.ts';
import { digestOfText } from './digest.ts';
import type { Settings } from './settings.ts';

export const auditEntrySchema = z.object({
  chain: z.uuid(),
  /** The SHA-256 of the chain's entry before this one, as a line of JSON. */
  previous: digestSchema.nullable(),
  at: timeSchema,
  readerId: z.uuid().nullable(),
  action: z.string(),
  detail: z.record(z.string(), z.unknown()),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

export interface AuditRow {
  hash: string;
  /** Whether it came in a bundle, and so speaks of another workstation's store. */
  received: number;
  body: string;
}

interface Head {
  chain: string;
  hash: string;
  place: string;
}

/** Hash chains of what was done, one for each copy of the project. An entry outlives a purge, so it holds no patient data. */
export class Audit {
  readonly #database: Database;
  readonly #settings: Settings;
  readonly #place: string;

  constructor(database: Database, settings: Settings, projectFolder: string) {
    this.#database = database;
    this.#settings = settings;
    this.#place = digestOfText(`${hostname()} ${projectFolder}`);
  }

  get head(): Head | undefined {
    return this.#settings.get<Head>('auditHead');
  }

  record(action: string, readerId: string | null, detail: AuditEntry['detail'] = {}): void {
    this.#database.write(() => {
      const { head } = this;
      // A project that was moved or copied starts a chain of its own, which branches from the one it came with.
      const chain = head?.place === this.#place ? head.chain : randomUUID();
      const at = new Date().toISOString();
      const entry: AuditEntry = { chain, previous: head?.hash ?? null, at, readerId, action, detail };
      const hash = this.#append(JSON.stringify(entry), false);
      this.#settings.set('auditHead', { chain, hash, place: this.#place } satisfies Head);
    });
  }

  receive(body: string): void {
    this.#append(body, true);
  }

  /** Each after the entry that it follows. */
  rows(): Iterable<AuditRow> {
    return this.#database.scan('audit', 'hash, received, body');
  }

  #append(body: string, received: boolean): string {
    const hash = digestOfText(body);
    const parameters = { hash, received: Number(received), body };
    this.#database.run('INSERT OR IGNORE INTO audit VALUES (:hash, :received, :body)', parameters);
    return hash;
  }
}
