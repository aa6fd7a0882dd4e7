import type { Draft } from '#shared/contract/label.ts';
import type { Database } from './database.ts';

/** Each reader's unsigned work, one draft an image. */
export class Drafts {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(imageId: string, readerId: string): Draft | null {
    const sql = 'SELECT body FROM drafts WHERE imageId = :imageId AND readerId = :readerId';
    const body = this.#database.value<string>(sql, { imageId, readerId });
    return body ? (JSON.parse(body) as Draft) : null;
  }

  /** Null discards it. */
  save(imageId: string, readerId: string, draft: Draft | null): void {
    this.#database.write(() => {
      const sql = draft
        ? 'REPLACE INTO drafts SELECT id, :readerId, :body FROM images WHERE id = :imageId'
        : 'DELETE FROM drafts WHERE imageId = :imageId AND readerId = :readerId';
      this.#database.run(sql, { imageId, readerId, body: JSON.stringify(draft) });
      const drafters = `(SELECT coalesce(group_concat(readerId), '') FROM drafts WHERE imageId = :imageId)`;
      const update = `UPDATE cases SET drafters = ${drafters} WHERE id = :imageId AND drafters <> ${drafters}`;
      this.#database.run(update, { imageId });
    });
  }
}
