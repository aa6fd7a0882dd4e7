import type { ModelRecord, ModelVersion } from '#shared/contract/models.ts';
import type { Band, Outline } from '#shared/contract/outline.ts';
import { UserError } from '#shared/user-error.ts';
import type { Audit } from './audit.ts';
import type { Database } from './database.ts';
import type { Objects, StagedFile } from './objects.ts';
import type { Settings } from './settings.ts';

/** An image that was learned from, and the labels that were. */
export interface Source {
  imageId: string;
  revisionIds: string[];
}

/** What a model, and the one that it was compared with, drew on an image that neither had been trained on. */
export interface HeldOutCase {
  imageId: string;
  /** Null where that model had been trained on it. */
  current: Outline | null;
  candidate: Outline & Band;
  /** How much more the candidate erred, as a share of the image's width. */
  setback: number;
}

const PROMOTIONS = 'promotions';
const SELECT_VERSIONS = `SELECT n, body, (
    SELECT count(DISTINCT imageId) FROM modelSources JOIN purged ON purged.id = revisionId WHERE modelId = models.id
  ) AS purgedImages FROM models`;

interface VersionRow {
  n: number;
  body: string;
  purgedImages: number;
}

function versionOf({ n, body, purgedImages }: VersionRow): ModelVersion {
  return { ...(JSON.parse(body) as ModelRecord), version: n, purgedImages };
}

/** The project's models, and which of them draws its proposals. Their files lie among the objects. */
export class Models {
  readonly #database: Database;
  readonly #settings: Settings;
  readonly #audit: Audit;
  readonly #objects: Objects;

  constructor(database: Database, settings: Settings, audit: Audit, objects: Objects) {
    this.#database = database;
    this.#settings = settings;
    this.#audit = audit;
    this.#objects = objects;
  }

  /** Newest first. */
  all(): ModelVersion[] {
    return this.#database.rows<VersionRow>(`${SELECT_VERSIONS} ORDER BY n DESC`).map(versionOf);
  }

  has(id: string): boolean {
    return this.#digestOf(id) !== undefined;
  }

  get(id: string): ModelVersion {
    const row = this.#database.row<VersionRow>(`${SELECT_VERSIONS} WHERE id = :id`, { id });
    if (!row) throw new UserError(`This project has no model ${id}.`);
    return versionOf(row);
  }

  pathOf(id: string): string {
    return this.#objects.pathOf(this.#digestOf(id)!);
  }

  /** The current model last, and before it those that rollbacks return to. Empty until one is promoted. */
  get promotions(): string[] {
    return this.#settings.get<string[]>(PROMOTIONS) ?? [];
  }

  /** Undefined while the project follows the starter model. */
  get currentPath(): string | undefined {
    const id = this.promotions.at(-1);
    return id && this.pathOf(id);
  }

  setPromotions(ids: string[], action: 'model-promoted' | 'model-rolled-back', readerId: string): void {
    this.#database.write(() => {
      this.#settings.set(PROMOTIONS, ids);
      this.#audit.record(action, readerId, { id: ids.at(-1) });
    });
  }

  /** A model that is here already only has its file put back. */
  add(record: ModelRecord, file: StagedFile, readerId: string): void {
    const { id, origin, parentId } = record;
    const { digest } = file;
    this.#database.write(() => {
      this.#objects.keep([file]);
      const sql = 'INSERT INTO models (id, digest, body) VALUES (:id, :digest, :body)';
      if (this.has(id)) return;
      this.#database.run(sql, { id, digest, body: JSON.stringify(record) });
      this.#audit.record('model-added', readerId, { id, digest, origin, parentId });
    });
  }

  addEvidence(modelId: string, sources: Source[], cases: HeldOutCase[]): void {
    this.#database.write(() => {
      for (const { imageId, revisionIds } of sources) {
        const sql = 'INSERT OR IGNORE INTO modelSources VALUES (:modelId, :imageId, :revisionId)';
        for (const revisionId of revisionIds) this.#database.run(sql, { modelId, imageId, revisionId });
      }
      for (const each of cases) {
        // An image may have been purged while the model trained.
        this.#database.run(
          'REPLACE INTO modelCases SELECT id, :modelId, :setback, :body FROM images WHERE id = :imageId',
          { modelId, imageId: each.imageId, setback: each.setback, body: JSON.stringify(each) },
        );
      }
    });
  }

  sourcesOf(modelId: string): Source[] {
    const sql = `SELECT imageId, group_concat(revisionId) AS ids FROM modelSources WHERE modelId = :modelId GROUP BY imageId`;
    return this.#database
      .rows<{ imageId: string; ids: string }>(sql, { modelId })
      .map(({ imageId, ids }) => ({ imageId, revisionIds: ids.split(',') }));
  }

  patientsOf(modelId: string): Set<string> {
    const sql = 'SELECT patientKey FROM modelSources JOIN images ON id = imageId WHERE modelId = :modelId';
    return new Set(this.#database.values<string>(sql, { modelId }));
  }

  heldOutCase(modelId: string, imageId: string): HeldOutCase | undefined {
    const sql = 'SELECT body FROM modelCases WHERE modelId = :modelId AND imageId = :imageId';
    const body = this.#database.value<string>(sql, { modelId, imageId });
    return body === undefined ? undefined : (JSON.parse(body) as HeldOutCase);
  }

  /** The greatest first. */
  setbacksOf(modelId: string, limit: number): HeldOutCase[] {
    const sql = `SELECT body FROM modelCases WHERE modelId = :modelId AND setback > 0 ORDER BY setback DESC LIMIT :limit`;
    return this.#database.values<string>(sql, { modelId, limit }).map((body) => JSON.parse(body));
  }

  #digestOf(id: string): string | undefined {
    return this.#database.value('SELECT digest FROM models WHERE id = :id', { id });
  }
}
