import { join } from 'node:path';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import { countNewCorrections } from '#project/corrections.ts';
import { takeLock } from '#project/lock.ts';
import { explained } from '#project/storage-errors.ts';
import type { CheckedArgs } from '#shared/contract/calls.ts';
import type { RetrainingOutcome, RetrainingProgress, RetrainingState } from '#shared/contract/models.ts';
import { UserError } from '#shared/user-error.ts';
import { launchTrainer } from '../models/train-from-folders.ts';
import type { Workstation } from '../workstation.ts';
import { dropCheckpoint, readCheckpoint } from './checkpoint.ts';
import { announceModels } from './registry.ts';
import { retrain } from './retrain.ts';

interface Running {
  controller: AbortController;
  progress: RetrainingProgress;
  ended: Promise<void>;
}

const ENOUGH_TO_SUGGEST = 20;
/** Another process holds the lock for a moment when it only looks. */
const LOCK_WAIT_MS = 100;

/** Runs one retraining at a time in a project, whichever process asks. */
export class Retrainer {
  readonly #station: Workstation;
  #running?: Running;

  constructor(station: Workstation) {
    this.#station = station;
  }

  async state(): Promise<RetrainingState> {
    const { project } = this.#station;
    if (this.#running) return { state: 'running', progress: this.#running.progress };
    const release = takeLock(this.#lockPath, 0);
    if (!release) return { state: 'running-elsewhere' };
    release();
    const checkpoint = await readCheckpoint(project);
    if (checkpoint) return { state: 'interrupted', done: checkpoint.done };
    const newCorrections = countNewCorrections(project);
    return { state: 'idle', newCorrections, suggested: newCorrections >= ENOUGH_TO_SUGGEST };
  }

  /** Null if it is cancelled, or the project closes; after a closing it can be resumed. */
  async run(options: CheckedArgs<'retrain'>): Promise<RetrainingOutcome | null> {
    const station = this.#station;
    const readerId = station.readerAs('lead', 'retrain the model').id;
    const release = this.#lock();
    const { promise: ended, resolve: end } = Promise.withResolvers<void>();
    const running: Running = {
      controller: new AbortController(),
      progress: { phase: 'reading', done: 0, secondsLeft: null, curves: [] },
      ended,
    };
    this.#running = running;
    station.beforeProjectCloses(() => stop(running));
    station.events.emit('modelsChanged', undefined);

    const { signal } = running.controller;
    let engine: EngineProcess | undefined;
    // Ending the engine fails whichever call the run is waiting on.
    signal.addEventListener('abort', () => void engine?.close());
    const startEngine = async (): Promise<EngineProcess> => {
      engine = await launchTrainer({ lowPriority: true });
      signal.throwIfAborted();
      return engine;
    };
    const onProgress = (progress: RetrainingProgress): void => {
      if (this.#running !== running) return;
      running.progress = progress;
      station.events.emitPaced('retrainingProgress', progress);
    };

    try {
      return await retrain(station, { ...options, readerId, startEngine, onProgress });
    } catch (error) {
      if (signal.aborted) return null;
      throw explained(error);
    } finally {
      await engine?.close();
      release();
      this.#running = undefined;
      end();
      announceModels(station);
    }
  }

  async cancel(): Promise<void> {
    const { project, events } = this.#station;
    this.#station.readerAs('lead', 'cancel retraining');
    if (this.#running) await stop(this.#running);
    const release = this.#lock();
    await dropCheckpoint(project).finally(release);
    events.emit('modelsChanged', undefined);
  }

  get #lockPath(): string {
    return join(this.#station.project.folder, 'retraining.lock');
  }

  #lock(): () => void {
    const release = takeLock(this.#lockPath, LOCK_WAIT_MS);
    if (!release) throw new UserError('This project is being retrained already.');
    return release;
  }
}

function stop({ controller, ended }: Running): Promise<void> {
  controller.abort();
  return ended;
}
