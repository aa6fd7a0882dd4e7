import type { ImageRecord } from '#shared/contract/case.ts';
import { UserError } from '#shared/user-error.ts';
import type { Database } from './database.ts';

const MAX_SIBLINGS = 32;

const parsed = (body: string): ImageRecord => JSON.parse(body) as ImageRecord;

export class Images {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The record's stored text. */
  bodyOf(id: string): string | undefined {
    return this.#database.value('SELECT body FROM images WHERE id = :id', { id });
  }

  has(id: string): boolean {
    return this.#database.row('SELECT 1 FROM images WHERE id = :id', { id }) !== undefined;
  }

  get(id: string): ImageRecord {
    const body = this.bodyOf(id);
    if (!body) throw new UserError('This image is not in the project.');
    return parsed(body);
  }

  count(): number {
    return this.#database.value('SELECT count(*) FROM cases')!;
  }

  /** Several, where different images were given one UID. */
  withUid(uid: string): ImageRecord[] {
    return this.#database
      .values<string>('SELECT body FROM images WHERE sopInstanceUid = :uid', { uid })
      .map(parsed);
  }

  idsOfPatient(patientKey: string): string[] {
    return this.#database.values('SELECT id FROM images WHERE patientKey = :patientKey', { patientKey });
  }

  /** The rest of its study. Files that name no study are grouped by patient. */
  siblingsOf({ id, patientKey, facts: { studyUid, patientId } }: ImageRecord): ImageRecord[] {
    const together =
      studyUid && !patientId
        ? `studyUid = :studyUid AND patientKey = id`
        : `patientKey = :patientKey AND studyUid IS :studyUid`;
    const sql = `SELECT body FROM images WHERE ${together} AND id <> :id LIMIT ${MAX_SIBLINGS}`;
    return this.#database.values<string>(sql, { id, patientKey, studyUid }).map(parsed);
  }

  thumbnailOf(id: string): Uint8Array | undefined {
    return this.#database.value('SELECT jpeg FROM thumbnails WHERE imageId = :id', { id });
  }

  saveThumbnail(id: string, jpeg: Uint8Array): void {
    this.#database.run('REPLACE INTO thumbnails SELECT id, :jpeg FROM images WHERE id = :id', { id, jpeg });
  }

  /** For `Project.addImage`. */
  insert({ id, patientKey, facts: { studyUid, sopInstanceUid } }: ImageRecord, body: string): void {
    const parameters = { id, patientKey, studyUid, sopInstanceUid, body };
    this.#database.run(
      'INSERT INTO images VALUES (:id, :patientKey, :studyUid, :sopInstanceUid, :body)',
      parameters,
    );
  }
}
