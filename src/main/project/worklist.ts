import { worklistFilterSchema } from '#shared/contract/worklist.ts';
import type { WorklistCounts, WorklistFilter, WorklistQuery } from '#shared/contract/worklist.ts';
import type { Database, Parameters } from './database.ts';
import { folded } from './search-words.ts';
import type { Settings } from './settings.ts';

// An image that is surely not an MLO needs no reading.
const NEEDS_READS = `state IN ('unread', 'partial') AND (NOT notMlo OR advice = 'doubtful')`;
const TODO = `${NEEDS_READS} AND NOT instr(signers, :readerId)`;

/** They use only the columns that every index of `cases` covers. */
const FILTERS: Record<WorklistFilter, string> = {
  all: 'true',
  todo: TODO,
  doubtful: `advice = 'doubtful' AND NOT :hideModel AND ${TODO}`,
  confident: `advice = 'confident' AND NOT :hideModel AND ${TODO}`,
  drafts: 'instr(drafters, :readerId)',
  'needs-reads': NEEDS_READS,
  signed: `state <> 'unread'`,
  disputed: `state = 'disputed'`,
  flagged: 'flagged',
  'not-mlo': 'notMlo',
};

const SORTS: Record<WorklistQuery['sort'], { index: string; order: string }> = {
  doubt: { index: 'INDEXED BY casesByDoubt', order: 'doubt DESC, n' },
  name: { index: 'INDEXED BY casesByName', order: 'nameOrder, n' },
  patient: { index: 'INDEXED BY casesByPatient', order: 'patientOrder, n' },
  imported: { index: 'NOT INDEXED', order: 'n' },
};

const KIND = 'state, advice, notMlo, flagged, signers, drafters';
const COUNTS = `SELECT ${worklistFilterSchema.options
  .map((filter) => `coalesce(sum(size) FILTER (WHERE ${FILTERS[filter]}), 0) AS "${filter}"`)
  .join()} FROM (SELECT ${KIND}, count(*) AS size FROM cases GROUP BY ${KIND})`;

export interface PageQuery extends WorklistQuery {
  offset: number;
  /** All the rest, if left out. */
  limit?: number;
}

export class Worklist {
  readonly #database: Database;
  readonly #settings: Settings;

  constructor(database: Database, settings: Settings) {
    this.#database = database;
    this.#settings = settings;
  }

  counts(readerId: string): WorklistCounts {
    return { ...this.#database.row<WorklistCounts>(COUNTS, this.#viewpoint(readerId))! };
  }

  page(
    readerId: string,
    { filter, search, sort, offset, limit = -1 }: PageQuery,
  ): { ids: string[]; total: number } {
    const words = folded(search).match(/\S+/g) ?? [];
    const condition = [...words.map((_, i) => `instr(words, :word${i})`), FILTERS[filter]].join(' AND ');
    const parameters = {
      ...this.#viewpoint(readerId),
      ...Object.fromEntries(words.map((word, i) => [`word${i}`, word])),
      offset,
      limit,
    };
    const { index, order } = SORTS[sort];
    // No index holds the words, so a search is quickest as one pass over the table.
    const from = (byIndex: string): string =>
      `cases ${words.length > 0 ? 'NOT INDEXED' : byIndex} WHERE ${condition}`;
    const ids = this.#database.values<string>(
      `SELECT id FROM ${from(index)} ORDER BY ${order} LIMIT :limit OFFSET :offset`,
      parameters,
    );
    const reachedEnd = ids.length !== limit && (ids.length > 0 || offset === 0);
    if (reachedEnd) return { ids, total: offset + ids.length };
    const count = `SELECT count(*) FROM ${from('INDEXED BY casesByKind')}`;
    return { ids, total: this.#database.value(count, parameters)! };
  }

  #viewpoint(readerId: string): Parameters {
    return { readerId, hideModel: Number(this.#settings.protocol.hideModel) };
  }
}
