import { DEFAULT_PROTOCOL, type Protocol } from '#shared/contract/reader.ts';
import type { Database } from './database.ts';

/** Small JSON values that belong to this copy of the project: a backup holds them, a bundle does not. */
export class Settings {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get<Value>(key: string): Value | undefined {
    const text = this.#database.value<string>('SELECT value FROM settings WHERE key = :key', { key });
    return text === undefined ? undefined : (JSON.parse(text) as Value);
  }

  set(key: string, value: unknown): void {
    this.#database.run('REPLACE INTO settings VALUES (:key, :value)', { key, value: JSON.stringify(value) });
  }

  get protocol(): Protocol {
    return { ...DEFAULT_PROTOCOL, ...this.get<Protocol>('protocol') };
  }

  /** Random, and made with the project: the key of its pseudonyms. */
  get secret(): string {
    return this.get<string>('secret')!;
  }
}
