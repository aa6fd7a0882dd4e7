import { setTimeout } from 'node:timers/promises';
import type { Project } from '#project/project.ts';
import type { EngineState } from '#shared/contract/engine.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Prediction } from '#shared/contract/prediction.ts';
import type { Preview } from '#shared/picture.ts';
import { messageOf, UserError } from '#shared/user-error.ts';
import { storedSource } from '../stored-source.ts';
import type { Workstation } from '../workstation.ts';
import { Backlog } from './backlog.ts';

export interface Predicting {
  modelId(): Promise<string>;
  predict(
    preview: Preview,
    facts: ImageFacts,
    options: { alternatives: number; isMlo?: boolean },
  ): Promise<Prediction>;
  alternativeAt(preview: Preview, point: [number, number]): Promise<number[]>;
  close(): Promise<void> | void;
}
/** Without a `modelPath`, the starter model. */
export type StartPredictor = (onState: (state: EngineState) => void, modelPath?: string) => Predicting;

const ALTERNATIVES = 8;
/** One image decodes while another is predicted. More would only keep the case on screen waiting. */
const LANES = 2;
const SETTLED_POLL_MS = 20;

/** Keeps every unsigned image's proposal up to date with the model, in the background. */
export class PredictionQueue {
  engineState: EngineState = { phase: 'starting' };
  readonly #station: Workstation;
  #predictor?: Predicting;
  #startPredictor?: StartPredictor;
  #modelPath?: string;
  /** Replaced whenever the project or the model is, which voids the work in flight. */
  #backlog?: Backlog;

  constructor(station: Workstation) {
    this.#station = station;
  }

  get predictor(): Predicting {
    if (!this.#predictor) throw new UserError('No model is loaded.');
    return this.#predictor;
  }

  /** Changes the model. */
  use(startPredictor: StartPredictor): void {
    const last = this.#predictor;
    const onState = (state: EngineState): void => queueMicrotask(() => this.#onState(predictor, state));
    this.#modelPath = this.#wantedModelPath;
    const predictor = startPredictor(onState, this.#modelPath);
    [this.#predictor, this.#startPredictor] = [predictor, startPredictor];
    void last?.close();
    this.#restart();
  }

  /** Looks for new images, with the project's current model. */
  followModel(): void {
    if (this.#startPredictor && this.#modelPath !== this.#wantedModelPath) this.use(this.#startPredictor);
    else if (this.#backlog) this.wake();
    else this.#restart();
  }

  #restart(): void {
    this.#backlog =
      this.#predictor && this.#station.hasProject ? new Backlog(this.#station.project) : undefined;
    this.wake();
  }

  stop(): void {
    this.#backlog = undefined;
  }

  /** Looks for new images. */
  wake(): void {
    const backlog = this.#backlog;
    while (backlog && backlog.lanes < LANES) {
      backlog.lanes++;
      // An engine that cannot start says so through its state.
      void this.#work(backlog, this.predictor).catch(() => backlog.lanes--);
    }
  }

  /** Puts an image first, and tries it again if it failed. */
  hurry(imageId: string): void {
    this.#backlog?.hurry(imageId);
    this.wake();
  }

  /** Resolves once no image awaits the model, and rejects if the engine cannot go on. */
  async settled(): Promise<void> {
    while (this.#backlog?.lanes) await setTimeout(SETTLED_POLL_MS);
    if (this.engineState.phase === 'failed') throw new UserError(this.engineState.cause);
  }

  failureOf(imageId: string): string | null {
    return this.#backlog?.failures.get(imageId) ?? null;
  }

  async close(): Promise<void> {
    this.stop();
    await this.#predictor?.close();
  }

  get #wantedModelPath(): string | undefined {
    return this.#station.hasProject ? this.#station.project.models.currentPath : undefined;
  }

  #onState(from: Predicting, state: EngineState): void {
    if (from !== this.#predictor) return;
    this.engineState = state;
    this.#station.events.emit('engineState', state);
    if (state.phase === 'ready') this.wake();
  }

  async #work(backlog: Backlog, predictor: Predicting): Promise<void> {
    const modelId = await predictor.modelId();
    while (backlog === this.#backlog) {
      const imageId = backlog.take(modelId);
      this.#station.events.emitPaced('predictionsWaiting', backlog.size);
      if (!imageId) break;
      const failure = await this.#predict(backlog, predictor, modelId, imageId).then(() => null, messageOf);
      const engineIsDown = failure !== null && this.engineState.phase === 'failed';
      backlog.finish(imageId, failure);
      if (backlog === this.#backlog) this.#station.changed(imageId);
      if (engineIsDown) {
        backlog.hurry(imageId);
        break;
      }
    }
    backlog.lanes--;
  }

  async #predict(backlog: Backlog, predictor: Predicting, modelId: string, imageId: string): Promise<void> {
    const { project } = backlog;
    const { preview } = await this.#station.decoder.preview(storedSource(project, imageId));
    const isMlo = overriddenView(project, imageId);
    const { facts } = project.images.get(imageId);
    const prediction = await predictor.predict(preview, facts, { alternatives: ALTERNATIVES, isMlo });
    if (backlog !== this.#backlog) return;
    project.database.write(() => {
      if (!project.predictions.awaits(imageId, modelId)) return;
      if (overriddenView(project, imageId) === isMlo)
        project.predictions.save(imageId, { ...prediction, modelId });
      else backlog.hurry(imageId);
    });
  }
}

function overriddenView(project: Project, imageId: string): boolean | undefined {
  const { readerSaysMlo } = project.cases.get(imageId);
  return readerSaysMlo === null ? undefined : Boolean(readerSaysMlo);
}
