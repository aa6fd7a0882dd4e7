import pLimit from 'p-limit';
import { z } from 'zod';
import { Decoder } from '#imaging/decoder.ts';
import { truncateJournalIfDue } from '#project/erase.ts';
import type { Project } from '#project/project.ts';
import { workstationCalls } from '#shared/contract/calls.ts';
import type { CallArgs, CallResult, CheckedArgs, WorkstationCall } from '#shared/contract/calls.ts';
import { mayActAs, type Reader, type Role } from '#shared/contract/reader.ts';
import { UserError } from '#shared/user-error.ts';
import { Announcer, type Listener } from './announcer.ts';
import { handlers } from './handlers.ts';
import { PacsServices } from './pacs/services.ts';
import { PredictionQueue, type StartPredictor } from './predicting/prediction-queue.ts';
import { summaryOf } from './projects/open-project.ts';
import { Retrainer } from './retraining/retrainer.ts';
import { Tasks } from './tasks.ts';

/** How soon another process's writes show. */
const WATCH_MS = 1000;
/** The picture on screen and the one fetched ahead. */
const VIEWER_THREADS = 2;

interface OpenProject {
  project: Project;
  readerId: string;
  pacs: PacsServices;
}

/** What the window and the command line both drive: at most one open project, and whoever is reading it. */
export class Workstation {
  readonly events = new Announcer();
  readonly tasks = new Tasks(this.events);
  readonly predictions = new PredictionQueue(this);
  readonly retrainer = new Retrainer(this);
  readonly #oneChangeOfProject = pLimit(1);
  readonly #cleanups: (() => void | Promise<void>)[] = [];
  readonly #isUnattended: boolean;
  #open?: OpenProject;
  #decoder?: Decoder;
  #viewerDecoder?: Decoder;

  /** Without `startPredictor` nothing is predicted, and unless `unattended` nothing listens or sends, as suits a command. */
  constructor({
    startPredictor,
    unattended = false,
  }: { startPredictor?: StartPredictor; unattended?: boolean } = {}) {
    this.#isUnattended = unattended;
    if (startPredictor) this.predictions.use(startPredictor);
  }

  async call<Name extends WorkstationCall>(
    name: Name,
    args?: CallArgs<Name>,
    paths: string[] = [],
  ): Promise<CallResult<Name>> {
    const checked = workstationCalls[name].args.safeParse(args);
    if (!checked.success) throw new UserError(z.prettifyError(checked.error));
    return handlers[name](this, checked.data as CheckedArgs<Name>, paths);
  }

  subscribe(listener: Listener): () => void {
    return this.events.subscribe(listener);
  }

  get hasProject(): boolean {
    return this.#open !== undefined;
  }

  get project(): Project {
    return this.#opened.project;
  }

  get pacs(): PacsServices {
    return this.#opened.pacs;
  }

  get reader(): Reader {
    return this.project.readers.get(this.#opened.readerId);
  }

  set reader({ id }: Reader) {
    this.#opened.readerId = id;
  }

  /** The current reader, if they may do `what`. */
  readerAs(role: Role, what: string): Reader {
    const { reader } = this;
    if (mayActAs(reader, role)) return reader;
    throw new UserError(`It takes a ${role} to ${what}, and ${reader.name}’s role is ${reader.role}.`);
  }

  get decoder(): Decoder {
    return (this.#decoder ??= new Decoder());
  }

  /** Never waits behind an import. */
  get viewerDecoder(): Decoder {
    return (this.#viewerDecoder ??= new Decoder({ threads: VIEWER_THREADS }));
  }

  /** Tells of a change to one case, or to any. */
  changed(imageId: string | null): void {
    this.events.emit('caseChanged', { imageId });
    this.events.emitPaced('worklistChanged', undefined);
  }

  /** Runs once, while the project that is open now can still be written. */
  beforeProjectCloses(cleanup: () => void | Promise<void>): void {
    this.#cleanups.push(cleanup);
  }

  /** Takes over an open project, once all work on the last has ended. */
  use(project: Project | null): Promise<void> {
    return this.#oneChangeOfProject(async () => {
      await this.#release();
      if (project) {
        this.#open = {
          project,
          readerId: project.settings.get<string>('readerId')!,
          pacs: new PacsServices(this),
        };
        this.#watchForOutsideWrites(project);
        this.predictions.followModel();
        if (this.#isUnattended) this.pacs.start();
      }
      this.events.emit('projectChanged', project && summaryOf(this));
    });
  }

  /** Waits for the writes in flight. */
  async close(): Promise<void> {
    await this.use(null);
    await Promise.all([this.predictions.close(), this.#decoder?.close(), this.#viewerDecoder?.close()]);
  }

  get #opened(): OpenProject {
    if (!this.#open) throw new UserError('No project is open.');
    return this.#open;
  }

  async #release(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0).reverse()) await cleanup();
    await this.tasks.cancel();
    this.predictions.stop();
    this.#open?.project.close();
    this.#open = undefined;
  }

  #watchForOutsideWrites(project: Project): void {
    const arrangement = (): string => JSON.stringify([project.readers.stored(), project.settings.protocol]);
    let [seenVersion, seenArrangement] = [project.outsideVersion, arrangement()];
    const look = (): void => {
      if (project.outsideVersion === seenVersion) return;
      if (arrangement() !== seenArrangement) this.events.emit('projectChanged', summaryOf(this));
      [seenVersion, seenArrangement] = [project.outsideVersion, arrangement()];
      this.changed(null);
      this.predictions.followModel();
      this.events.emit('modelsChanged', undefined);
    };
    const timer = setInterval(() => {
      try {
        look();
        truncateJournalIfDue(project);
      } catch {
        // The disk has gone. The reader's next call says so.
      }
    }, WATCH_MS).unref();
    this.beforeProjectCloses(() => clearInterval(timer));
  }
}
