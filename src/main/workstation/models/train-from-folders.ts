import { access, constants, mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { METHODS } from '#engine/methods/catalogue.ts';
import { decodeModel, modelIdOf } from '#engine/model/model-file.ts';
import type { Task } from '#engine/model/model.ts';
import type { Latent } from '#engine/model/pep-part.ts';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import { launchEngine, type LaunchOptions } from '#engine/process/launch.ts';
import type { ReportProgress } from '#engine/training/budget.ts';
import { Random } from '#engine/training/random.ts';
import { Decoder } from '#imaging/decoder.ts';
import type { DataItem } from '#imaging/sources/data-folder.ts';
import { writeAtomically } from '#project/durable.ts';
import type { Backend } from '#shared/contract/engine.ts';
import { UserError } from '#shared/user-error.ts';
import { labelledImages, listDataFolders, type ReadingListener } from './labelled-images.ts';
import { readModelFile } from './model-files.ts';

export interface TrainingJob {
  folders: string[];
  out: string;
  method: string;
  task: Task;
  seed: number;
  /** When all must be over, in `Date.now()`'s terms. Without it, `steps` are taken. */
  deadline?: number;
  steps?: number;
  backend?: Backend;
  latent?: Latent;
  /** A pectoral model to add the PEP U-Net to. */
  addTo?: string;
}

export interface TrainingListener extends ReadingListener {
  onStep: ReportProgress;
}

/** Each is held in memory, at about 0.2 MB. */
const MAX_TRAINING_IMAGES = 50_000;
/** Reading stops when it has taken this share of the time, so that some is left to train. */
const READING_SHARE = 0.45;
/** For saving the model and ending the processes. */
const CLOSING_MS = 600;

/** Fails now rather than after an hour's training. */
async function checkWritable(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await access(dirname(path), constants.W_OK);
  if ((await stat(path).catch(() => null))?.isDirectory())
    throw new UserError(`${path} is a folder; name a file.`);
}

async function readPectoralModel(path: string): Promise<Uint8Array> {
  const { bytes } = await readModelFile(path);
  if (decodeModel(bytes).task === 'pectoral') return bytes;
  throw new UserError(`${path}: This model draws no pectoral boundary for the alternatives to vary.`);
}

export async function launchTrainer(options: LaunchOptions): Promise<EngineProcess> {
  const { engine, report } = await launchEngine(options);
  if (report.canTrain) return engine;
  await engine.close();
  throw new UserError(`Training needs the tensorflow or webgpu backend. ${report.why}`);
}

async function sendExamples(
  items: DataItem[],
  starting: Promise<EngineProcess>,
  { task, deadline = Infinity }: TrainingJob,
  listener: ReadingListener,
): Promise<void> {
  const decoder = new Decoder();
  const until = Date.now() + READING_SHARE * (deadline - Date.now());
  let sent = 0;
  try {
    for await (const { labelled } of labelledImages(items, task, decoder, listener)) {
      await (await starting).call('addExample', labelled);
      if (++sent >= 2 && Date.now() > until) break;
    }
  } finally {
    await decoder.close();
  }
  if (sent === 0) throw new UserError('None of the images could be used, so nothing was trained.');
}

/** Trains a model from scratch and saves it. Returns what a user would want to know of the run. */
export async function trainFromFolders(job: TrainingJob, listener: TrainingListener): Promise<object> {
  const { task, method, seed, latent, deadline, steps = METHODS[task][method].steps, out } = job;
  await checkWritable(out);
  const addTo = job.addTo === undefined ? undefined : await readPectoralModel(job.addTo);
  // Shuffled, so that a reading cut short by the time limit is still a fair sample.
  const items = new Random(seed).shuffled(await listDataFolders(job.folders));
  if (items.length > MAX_TRAINING_IMAGES)
    throw new UserError(`Training takes at most ${MAX_TRAINING_IMAGES} images.`);

  const starting = launchTrainer({ backend: job.backend });
  const ending = starting.catch(() => undefined);
  try {
    await sendExamples(items, starting, job, listener);
    const budget = deadline ? { until: deadline - CLOSING_MS } : { steps };
    const bytes = await (
      await starting
    ).call('train', { method, seed, budget, latent, addTo }, listener.onStep);
    await writeAtomically(out, [bytes]);

    const { images, steps: taken, metrics } = decodeModel(bytes).history.at(-1)!;
    return {
      model: out,
      id: modelIdOf(bytes),
      imagesFound: items.length,
      images: images.length,
      steps: taken,
      ...metrics,
    };
  } finally {
    await (await ending)?.close();
  }
}
