import type { ImageRecord, View } from '#shared/contract/case.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { LabelState, Revision } from '#shared/contract/label.ts';
import type { ChestWall, Finding } from '#shared/contract/outline.ts';
import type { Protocol } from '#shared/contract/reader.ts';
import { UserError } from '#shared/user-error.ts';
import type { Database } from './database.ts';
import { searchKeysOf } from './search-words.ts';
import type { Settings } from './settings.ts';
import { type Standing, worstAgreement } from './standing.ts';

export interface CaseRow {
  id: string;
  state: LabelState;
  reads: number;
  readsNeeded: number;
  readsRequested: number;
  /** Reader ids, joined. */
  signers: string;
  drafters: string;
  readerSaysMlo: number | null;
  modelId: string | null;
  finding: Finding | null;
  viewInferred: number | null;
  chestWall: ChestWall | null;
  doubt: number | null;
  advice: 'doubtful' | 'confident' | null;
  reviewReasons: string | null;
}

const READS_NEEDED = 'max(:readsPerImage, readsRequested, opinionsAsked + 1)';
const STATE = `CASE
  WHEN reads = 0 THEN 'unread'
  WHEN reads < ${READS_NEEDED} THEN 'partial'
  WHEN leastDice < :minDice OR mostMm > :maxDistanceMm THEN 'disputed'
  ELSE 'final' END`;

export function viewOf({ view }: ImageFacts, { readerSaysMlo, viewInferred, finding }: CaseRow): View | null {
  if (readerSaysMlo !== null) return { name: readerSaysMlo ? 'MLO' : 'other', source: 'reader' };
  if (view) return { name: view, source: 'tag' };
  return viewInferred ? { name: finding === 'not-mlo' ? 'other' : 'MLO', source: 'inferred' } : null;
}

/** Where each image stands, kept in step with its revisions so that no list has to read them. */
export class Cases {
  readonly #database: Database;
  readonly #settings: Settings;

  constructor(database: Database, settings: Settings) {
    this.#database = database;
    this.#settings = settings;
  }

  get(id: string): CaseRow {
    const row = this.#database.row<CaseRow>('SELECT * FROM cases WHERE id = :id', { id });
    if (!row) throw new UserError('This image is not in the project.');
    return row;
  }

  /** In the order of import. */
  ids(which: 'all' | 'signed'): string[] {
    return this.#database.values(
      `SELECT id FROM cases ${which === 'signed' ? 'WHERE reads > 0' : ''} ORDER BY n`,
    );
  }

  /** The readers who have signed anything. */
  signerIds(): Set<string> {
    const groups = this.#database.values<string>('SELECT DISTINCT signers FROM cases WHERE reads > 0');
    return new Set(groups.flatMap((group) => group.split(',')));
  }

  insert(image: ImageRecord): void {
    const { view } = image.facts;
    this.#database.run(
      `INSERT INTO cases (id, nameOrder, patientOrder, words, taggedMlo, readsNeeded)
       VALUES (:id, :nameOrder, :patientOrder, :words, :taggedMlo, :readsNeeded)`,
      {
        id: image.id,
        ...searchKeysOf(image),
        taggedMlo: view ? Number(view === 'MLO') : null,
        readsNeeded: this.#settings.protocol.readsPerImage,
      },
    );
  }

  settle({ id, facts }: ImageRecord, { reads, ruling }: Standing<Revision>): void {
    const deciding = ruling ? [ruling] : reads;
    this.#database.run(
      `UPDATE cases SET reads = :reads, signers = :signers, opinionsAsked = :opinionsAsked, flagged = :flagged,
         leastDice = :leastDice, mostMm = :mostMm WHERE id = :id`,
      {
        id,
        reads: reads.length,
        signers: reads
          .map(({ readerId }) => readerId)
          .sort()
          .join(),
        opinionsAsked: ruling?.secondOpinion
          ? reads.length
          : deciding.filter((each) => each.secondOpinion).length,
        flagged: Number(deciding.some(({ secondOpinion, leaveOut }) => secondOpinion || leaveOut)),
        ...worstAgreement(deciding, facts),
      },
    );
    this.#restate('id = :id', id);
  }

  requestReads(id: string, reads: number): void {
    this.#database.run('UPDATE cases SET readsRequested = :reads WHERE id = :id', { id, reads });
    this.#restate('id = :id', id);
  }

  setProtocol(protocol: Protocol): void {
    this.#settings.set('protocol', protocol);
    this.#restate('true');
  }

  setReaderSaysMlo(id: string, isMlo: boolean | null): void {
    const says = isMlo === null ? null : Number(isMlo);
    this.#database.run('UPDATE cases SET readerSaysMlo = :says WHERE id = :id', { id, says });
  }

  #restate(condition: string, id: string | null = null): void {
    const { readsPerImage, minDice, maxDistanceMm } = this.#settings.protocol;
    const parameters = { id, readsPerImage, minDice, maxDistanceMm };
    this.#database.run(`UPDATE cases SET readsNeeded = ${READS_NEEDED} WHERE ${condition}`, parameters);
    this.#database.run(
      `UPDATE cases SET state = ${STATE} WHERE ${condition} AND state <> ${STATE}`,
      parameters,
    );
  }
}
