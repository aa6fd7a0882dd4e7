import { randomBytes, randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { userInfo } from 'node:os';
import { type ImageRecord, imageRecordSchema } from '#shared/contract/case.ts';
import { type Revision, revisionSchema } from '#shared/contract/label.ts';
import { Audit } from './audit.ts';
import { Cases } from './cases.ts';
import type { Database } from './database.ts';
import { digestOfText } from './digest.ts';
import { Drafts } from './drafts.ts';
import { tryErasing } from './erase.ts';
import { Images } from './images.ts';
import { Labels } from './labels.ts';
import { Models } from './models.ts';
import { Objects } from './objects.ts';
import { makeProjectFolder, openDatabase } from './open-database.ts';
import { Predictions } from './predictions.ts';
import { Purges } from './purges.ts';
import { Readers } from './readers.ts';
import { Scratch } from './scratch.ts';
import { Sends } from './sends.ts';
import { Settings } from './settings.ts';
import { standingOf } from './standing.ts';
import { Watched } from './watched.ts';
import { Worklist } from './worklist.ts';

/** One project folder. Any number of processes on one machine may have it open. */
export class Project {
  readonly folder: string;
  readonly database: Database;
  readonly objects: Objects;
  readonly scratch: Scratch;
  readonly settings: Settings;
  readonly audit: Audit;
  readonly readers: Readers;
  readonly images: Images;
  readonly cases: Cases;
  readonly labels: Labels;
  readonly drafts: Drafts;
  readonly predictions: Predictions;
  readonly worklist: Worklist;
  readonly purges: Purges;
  readonly models: Models;
  readonly sends: Sends;
  readonly watched: Watched;

  static open(folder: string, { create = false } = {}): Project {
    if (create) makeProjectFolder(folder);
    const project = new Project(folder);
    try {
      project.#initialise();
      project.scratch.clearAbandoned();
      tryErasing(project);
      return project;
    } catch (error) {
      project.close();
      throw error;
    }
  }

  private constructor(folder: string) {
    const database = openDatabase(folder);
    this.database = database;
    this.folder = realpathSync(folder);
    this.objects = new Objects(this.folder);
    this.scratch = new Scratch(this.folder);
    this.settings = new Settings(database);
    this.audit = new Audit(database, this.settings, this.folder);
    this.readers = new Readers(database, this.audit);
    this.images = new Images(database);
    this.cases = new Cases(database, this.settings);
    this.labels = new Labels(database, this.images, this.cases, this.readers);
    this.drafts = new Drafts(database);
    this.predictions = new Predictions(database);
    this.worklist = new Worklist(database, this.settings);
    this.purges = new Purges(database);
    this.models = new Models(database, this.settings, this.audit, this.objects);
    this.sends = new Sends(database);
    this.watched = new Watched(database);
  }

  /** Its file must be in `objects` by the end of the same write. `body` is the record's text, if it has one already. */
  addImage(
    image: ImageRecord,
    readerId: string,
    body = JSON.stringify(imageRecordSchema.parse(image)),
  ): void {
    this.database.write(() => {
      this.images.insert(image, body);
      this.cases.insert(image);
      this.audit.record('image-added', readerId, { id: image.id, digest: digestOfText(body) });
      this.#settle(image.id);
    });
  }

  addRevision(
    revision: Revision,
    readerId: string,
    body = JSON.stringify(revisionSchema.parse(revision)),
  ): void {
    const { id, imageId, kind, method } = revision;
    this.database.write(() => {
      this.labels.insert(revision, body);
      const detail = { id, digest: digestOfText(body), imageId, signedBy: revision.readerId, kind, method };
      this.audit.record('label-added', readerId, detail);
      if (this.images.has(imageId)) this.#settle(imageId);
    });
  }

  /** Lets a long job read the records as they are now, while writes go on. */
  async withSnapshot<T>(job: (snapshot: Project) => Promise<T>): Promise<T> {
    const snapshot = new Project(this.folder);
    try {
      snapshot.database.execute('PRAGMA query_only = ON; BEGIN; SELECT count(*) FROM settings');
      return await job(snapshot);
    } finally {
      snapshot.close();
    }
  }

  /** Changes whenever another process has written. */
  get outsideVersion(): number {
    return this.database.value('PRAGMA data_version')!;
  }

  close(): void {
    this.database.close();
  }

  #settle(imageId: string): void {
    const revisions = this.labels.revisionsOf(imageId);
    if (revisions.length > 0) this.cases.settle(this.images.get(imageId), standingOf(revisions));
  }

  #initialise(): void {
    const isNew = (): boolean => this.settings.get('secret') === undefined;
    if (!isNew()) return;
    this.database.write(() => {
      if (!isNew()) return;
      this.audit.record('project-created', null);
      this.settings.set('secret', randomBytes(32).toString('hex'));
      // Account names repeat between machines, so this reader's id does not come from the name.
      const { id } = this.readers.save({ id: randomUUID(), name: userInfo().username, role: 'lead' }, null);
      this.settings.set('readerId', id);
    });
  }
}
