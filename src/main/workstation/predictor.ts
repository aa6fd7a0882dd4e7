import { type ArgsOf, EngineStopped, type ResultOf } from '#engine/process/engine-process.ts';
import { type Launched, launchEngine } from '#engine/process/launch.ts';
import type { Service } from '#engine/process/service.ts';
import type { Backend, BackendReport, EngineState } from '#shared/contract/engine.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Prediction } from '#shared/contract/prediction.ts';
import type { Preview } from '#shared/picture.ts';
import { messageOf } from '#shared/user-error.ts';
import { type ModelFile, readModelFile } from './models/model-files.ts';

export interface PredictorOptions {
  /** The starter model by default. */
  modelPath?: string;
  backend?: Backend;
  onState?: (state: EngineState) => void;
}

/** An engine that dies sooner than this after starting is not started again until it is next needed. */
const SETTLED_MS = 1000;
/** A failed launch answers every call for this long, and the next call then tries again. */
const RETRY_MS = 5000;

/** Keeps an engine process running with one model. It starts at once, so that it loads while images decode. */
export class Predictor {
  readonly #options: PredictorOptions;
  readonly #model: Promise<ModelFile>;
  #running: Promise<Launched> | undefined;
  #closed = false;

  constructor(options: PredictorOptions = {}) {
    this.#options = options;
    this.#model = readModelFile(options.modelPath);
    void this.#ensure('starting');
  }

  async modelId(): Promise<string> {
    return (await this.#model).id;
  }

  async report(): Promise<BackendReport> {
    return (await this.#ensure()).report;
  }

  predict(
    preview: Preview,
    facts: ImageFacts,
    options: { alternatives?: number; isMlo?: boolean } = {},
  ): Promise<Prediction> {
    return this.call('predict', { preview, facts, ...options });
  }

  /** The outline at a point of the principal plane, in standard deviations from its centre. */
  alternativeAt(preview: Preview, at: number[]): Promise<number[]> {
    return this.call('alternativeAt', { preview, at });
  }

  /** Asks again, once, if the engine dies before it answers. */
  async call<Name extends keyof Service>(name: Name, args: ArgsOf<Name>): ResultOf<Name> {
    try {
      return await (await this.#ensure()).engine.call(name, args);
    } catch (error) {
      if (!(error instanceof EngineStopped) || this.#closed) throw error;
      return (await this.#ensure()).engine.call(name, args);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    const running = await this.#running?.catch(() => undefined);
    await running?.engine.close();
  }

  #ensure(phase: 'starting' | 'restarting' = 'restarting'): Promise<Launched> {
    if (!this.#running) {
      this.#options.onState?.({ phase });
      this.#running = this.#start();
      this.#running.catch((error) => {
        this.#options.onState?.({ phase: 'failed', cause: messageOf(error) });
        setTimeout(() => (this.#running = undefined), RETRY_MS).unref();
      });
    }
    return this.#running;
  }

  async #start(): Promise<Launched> {
    const { id, bytes } = await this.#model;
    const { engine, report } = await launchEngine({ backend: this.#options.backend });
    await engine.call('loadModel', bytes).catch(async (error) => {
      await engine.close();
      throw error;
    });
    const readyAt = Date.now();
    void engine.stopped.then(({ message }) => {
      if (this.#closed) return;
      this.#running = undefined;
      if (Date.now() - readyAt > SETTLED_MS) void this.#ensure();
      else this.#options.onState?.({ phase: 'failed', cause: message });
    });
    this.#options.onState?.({ phase: 'ready', report, modelId: id });
    return { engine, report };
  }
}
