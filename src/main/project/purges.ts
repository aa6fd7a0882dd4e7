import type { ImageRecord } from '#shared/contract/case.ts';
import type { PurgeReason } from '#shared/contract/project.ts';
import type { Database } from './database.ts';

/** What was purged, by id alone: enough to keep it from coming back, and to tell which models were trained on it. */
export class Purges {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** `id` is an image's or a revision's. */
  reasonFor(id: string): PurgeReason | undefined {
    return this.#database.value('SELECT reason FROM purged WHERE id = :id', { id });
  }

  hasWithdrawn({ id, patientKey }: Pick<ImageRecord, 'id' | 'patientKey'>): boolean {
    return [id, patientKey].some((each) => this.reasonFor(each) === 'consent-withdrawn');
  }

  add(id: string, reason: PurgeReason): void {
    this.#database.run('REPLACE INTO purged VALUES (:id, :reason)', { id, reason });
  }
}
