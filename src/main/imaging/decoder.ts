import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import { entryPath } from '#platform/app-paths.ts';
import type { Survey } from '#shared/anatomy/survey.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Picture, Preview, Size } from '#shared/picture.ts';
import { UserError } from '#shared/user-error.ts';
import type { Pictures, PicturesRequest } from './data-set-pictures.ts';
import type { Jobs, Outcome } from './decode-worker.ts';
import { MAX_DECODE_SECONDS, MAX_HEADER_MEGABYTES } from './limits.ts';
import type { TracedMask } from './raster/trace-mask.ts';
import type { Source } from './sources/source.ts';

type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

/** Each thread can hold a few hundred megabytes while it decodes. */
const MAX_THREADS = 8;
/** WebAssembly memory never shrinks, so an idle thread is ended to give it back. */
const IDLE_MS = 60_000;

const workerPath = import.meta.filename.endsWith('.ts')
  ? join(import.meta.dirname, 'decode-worker.ts')
  : entryPath('decode-worker');

/** Reads images on a pool of threads, first come first served. A file that cannot be read rejects with a `UserError`. */
export class Decoder {
  readonly threads: number;
  readonly #pool: Piscina;
  /** Jobs wait here rather than in the pool, so that their time limit counts only their own work. */
  readonly #inTurn: LimitFunction;

  constructor({ threads = Math.min(availableParallelism(), MAX_THREADS) }: { threads?: number } = {}) {
    this.threads = threads;
    this.#inTurn = pLimit(threads);
    this.#pool = new Piscina({
      filename: workerPath,
      minThreads: 1,
      maxThreads: threads,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEADER_MEGABYTES },
    });
  }

  /** Starts a thread and its JPEG 2000 codec ahead of need. If that fails, the first image says why. */
  async warmUp(): Promise<void> {
    await this.#run('warmUp', undefined).catch(() => {});
  }

  /** No mammogram is in colour, so that is refused unless `takesColour`, which averages a raster's channels. */
  preview(
    source: Source,
    { takesColour = false }: { takesColour?: boolean } = {},
  ): Promise<{ facts: ImageFacts; preview: Preview }> {
    return this.#run('preview', { source, takesColour });
  }

  survey(source: Source): Promise<{ facts: ImageFacts; survey: Survey }> {
    return this.#run('survey', source);
  }

  /** `maxSize` is the most rows or columns wanted. */
  stored(source: Source, { maxSize = Infinity }: { maxSize?: number } = {}): Promise<StoredImage> {
    return this.#run('stored', { source, maxSize });
  }

  mask(path: string): Promise<Picture> {
    return this.#run('mask', path);
  }

  tracedMask(path: string): Promise<TracedMask> {
    return this.#run('tracedMask', path);
  }

  /** The outline's mask as a PNG file's bytes. */
  maskPng({ chestWall, chestWallX, y, x }: Outline, size: Size): Promise<Uint8Array> {
    return this.#run('maskPng', { outline: { chestWall, chestWallX, y, x }, size });
  }

  dataSetPictures(request: PicturesRequest): Promise<Pictures> {
    return this.#run('dataSetPictures', request);
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  async #run<Name extends keyof Jobs>(name: Name, task: Parameters<Jobs[Name]>[0]): Promise<Result<Name>> {
    const outcome: Outcome<Result<Name>> = await this.#inTurn(() => {
      const signal = AbortSignal.timeout(MAX_DECODE_SECONDS * 1000);
      return this.#pool.run({ name, task }, { signal }).catch((error: NodeJS.ErrnoException) => {
        if (signal.aborted) throw new UserError(`It could not be read within ${MAX_DECODE_SECONDS} seconds.`);
        if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
        throw new UserError(`Its header takes more than the limit of ${MAX_HEADER_MEGABYTES} MB to read.`);
      });
    });
    if ('refusal' in outcome) throw new UserError(outcome.refusal);
    return outcome.value;
  }
}
