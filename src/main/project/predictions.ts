import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Proposal } from '#shared/contract/case.ts';
import type { CaseRow } from './cases.ts';
import type { Database } from './database.ts';

/** Once a reader has signed or drafted on a proposal it stays, as the record of what they saw. */
const AWAITS_MODEL = `(modelId IS NULL OR (modelId <> :modelId AND reads = 0 AND drafters = ''))`;

const packed = (content: string | Uint8Array): Uint8Array => deflateRawSync(content, { level: 1 });

/** A thousandth of a pixel is plenty, and a third of the text. */
function shortened(key: string, value: unknown): unknown {
  if (key === 'costs') return undefined;
  const isColumns = Array.isArray(value) && typeof value[0] === 'number';
  return isColumns ? value.map((number: number) => Math.round(number * 1000) / 1000) : value;
}

function adviceOn({ needsReview, status }: Proposal): CaseRow['advice'] {
  if (needsReview) return 'doubtful';
  return status === 'segmented' ? 'confident' : null;
}

/** Each image's one proposal. They can be made again, so they are neither audited nor bundled. */
export class Predictions {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(imageId: string): Proposal | null {
    const sql = 'SELECT body, costs FROM predictions WHERE imageId = :imageId';
    const row = this.#database.row<{ body: Uint8Array; costs: Uint8Array | null }>(sql, { imageId });
    if (!row) return null;
    const proposal = JSON.parse(inflateRawSync(row.body).toString()) as Proposal;
    if (proposal.evidence && row.costs) proposal.evidence.costs = new Uint8Array(inflateRawSync(row.costs));
    return proposal;
  }

  /** Null forgets it. */
  save(imageId: string, proposal: Proposal | null): void {
    this.#database.write(() => {
      this.#database.run('DELETE FROM predictions WHERE imageId = :imageId', { imageId });
      if (proposal) {
        this.#database.run('INSERT INTO predictions VALUES (:imageId, :body, :costs)', {
          imageId,
          body: packed(JSON.stringify(proposal, shortened)),
          costs: proposal.evidence && packed(proposal.evidence.costs),
        });
      }
      this.#database.run(
        `UPDATE cases SET modelId = :modelId, finding = :finding, viewInferred = :viewInferred, chestWall = :chestWall,
           doubt = :doubt, advice = :advice, reviewReasons = :reviewReasons WHERE id = :imageId`,
        {
          imageId,
          modelId: proposal && proposal.modelId,
          finding: proposal && proposal.status,
          viewInferred: proposal && Number(proposal.viewInferred),
          chestWall: proposal && proposal.chestWall,
          doubt: proposal && proposal.doubt,
          advice: proposal && adviceOn(proposal),
          reviewReasons: proposal && JSON.stringify(proposal.reviewReasons),
        },
      );
    });
  }

  awaits(imageId: string, modelId: string): boolean {
    const sql = `SELECT 1 FROM cases WHERE id = :imageId AND ${AWAITS_MODEL}`;
    return this.#database.row(sql, { imageId, modelId }) !== undefined;
  }

  /** The images that await this model among those imported after the `after`th, and how far that looked. */
  waiting(modelId: string, after: number): { ids: string[]; last: number } {
    const last = this.#database.value<number | null>('SELECT max(n) FROM cases') ?? after;
    const sql = `SELECT id FROM cases WHERE n > :after AND n <= :last AND ${AWAITS_MODEL} ORDER BY n`;
    return { ids: this.#database.values(sql, { modelId, after, last }), last };
  }
}
