import type { DicomFormat } from '#shared/contract/export.ts';
import type { QueuedSend, QueueSummary, Rule } from '#shared/contract/pacs.ts';
import type { Database } from './database.ts';

/** A peer is owed an image's result. The object is made when it is sent, so the queue holds no patient data. */
export interface Send {
  id: number;
  imageId: string;
  format: DicomFormat;
  results: Rule['results'];
  /** Goes up each time it is asked for, so that an answer to an older request does not settle a newer one. */
  asked: number;
  /** Names the result that the peer has. */
  sentId: string | null;
}

const UNSENT_LISTED = 100;
const UNSENT = '(dueAt NOT NULL OR error NOT NULL)';
/** After 5 seconds, then twice as long each time up to 15 minutes, for ever. */
const POSTPONE = `UPDATE sends SET error = :error, attempts = attempts + 1,
  dueAt = :now + 1000 * min(5 << min(attempts, 8), 900)`;
const SETTLED = 'dueAt = iif(asked = :asked, NULL, dueAt), attempts = 0';

/** The queue of results for peers. Rules add to it in the schema's triggers, in the write that makes the result. */
export class Sends {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Queues one image's result, or every image's, even if the peer has had it. Returns how many objects that is. */
  add({ peer, results, formats }: Rule, imageId: string | null): number {
    return this.#database.run(
      `INSERT INTO sends (imageId, peer, results, format)
       SELECT id, :peer, :results, format FROM sendable, (SELECT DISTINCT value AS format FROM json_each(:formats))
       WHERE results = :results AND ${imageId ? 'id = :imageId' : 'true'}
       ON CONFLICT DO UPDATE SET asked = asked + 1, dueAt = 0, attempts = 0, error = NULL, sentId = NULL`,
      { peer, results, formats: JSON.stringify(formats), imageId },
    );
  }

  hasDue(peer: string): boolean {
    return this.due(peer, 1).length > 0;
  }

  due(peer: string, most: number): Send[] {
    const sql = 'SELECT * FROM sends WHERE peer = :peer AND dueAt <= :now ORDER BY dueAt, id LIMIT :most';
    return this.#database.rows(sql, { peer, now: Date.now(), most });
  }

  isWanted({ id }: Send): boolean {
    return this.#database.row('SELECT 1 FROM sends WHERE id = :id', { id }) !== undefined;
  }

  /** `sentId` is what the peer has now. */
  settle({ id, asked }: Send, sentId: string | null): void {
    this.#database.run(`UPDATE sends SET ${SETTLED}, error = NULL, sentId = :sentId WHERE id = :id`, {
      id,
      asked,
      sentId,
    });
  }

  fail({ id, asked }: Send, error: string): void {
    this.#database.run(`UPDATE sends SET ${SETTLED}, error = :error WHERE id = :id`, { id, asked, error });
  }

  postpone({ id }: Send, error: string): void {
    this.#database.run(`${POSTPONE} WHERE id = :id AND dueAt NOT NULL`, { id, error, now: Date.now() });
  }

  /** The send that was in transit may be what made the peer hang up, so it goes behind the others. */
  postponeAll(peer: string, error: string, inTransit: Send): void {
    this.#database.run(`${POSTPONE} WHERE peer = :peer AND dueAt <= :now`, { peer, error, now: Date.now() });
    this.#database.run('UPDATE sends SET dueAt = dueAt + 1 WHERE id = :id', { id: inTransit.id });
  }

  retryAll(): void {
    this.#database.run(`UPDATE sends SET dueAt = 0, attempts = 0, error = NULL WHERE ${UNSENT}`);
  }

  discardUnsent(): void {
    this.#database.run(`DELETE FROM sends WHERE ${UNSENT}`);
  }

  /** A peer that is added later under a removed one's name must not inherit its queue. */
  keepOnlyFor(peers: string[]): void {
    this.#database.run('DELETE FROM sends WHERE peer NOT IN (SELECT value FROM json_each(:peers))', {
      peers: JSON.stringify(peers),
    });
  }

  summary(): QueueSummary {
    const counts = this.#database.row<Omit<QueueSummary, 'unsent'>>(
      `SELECT count(dueAt) AS waiting, count(*) FILTER (WHERE dueAt IS NULL AND error NOT NULL) AS failed,
         count(sentId) FILTER (WHERE NOT ${UNSENT}) AS sent FROM sends`,
    )!;
    const unsent = this.#database.rows<QueuedSend>(
      `SELECT send.id, peer, format, dueAt, error, body ->> 'name' AS imageName
       FROM (SELECT * FROM sends WHERE ${UNSENT} ORDER BY error IS NULL, id LIMIT ${UNSENT_LISTED}) AS send
       JOIN images ON images.id = imageId`,
    );
    return { ...counts, unsent };
  }
}
