import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { launchEngine } from '#engine/process/launch.ts';
import { Decoder } from '#imaging/decoder.ts';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { describeSource, type Source } from '#imaging/sources/source.ts';
import { isUserError } from '#shared/user-error.ts';
import type { PredictorOptions } from '../predictor.ts';
import { resultStems } from '../segment/result-stems.ts';
import type { ReadingListener } from './labelled-images.ts';
import { type LoadedModel, loadModel } from './loaded-model.ts';
import { readModelFile } from './model-files.ts';

export interface SampleJob extends PredictorOptions {
  paths: string[];
  out: string;
  count: number;
}

const IMAGES_IN_FLIGHT = 8;

/** Writes `<stem>.<i>.png`, from 0, for each image, and returns how many images were done. */
export async function sampleFiles(job: SampleJob, { onRead, onFailure }: ReadingListener): Promise<number> {
  const { bytes } = await readModelFile(job.modelPath);
  const { sources, failures } = await findSources(job.paths);
  for (const { path, cause } of failures) onFailure(path, cause);
  const stems = resultStems(sources.map(({ name }) => name));

  const { engine } = await launchEngine({ backend: job.backend });
  const [decoder, inFlight] = [new Decoder(), pLimit(IMAGES_IN_FLIGHT)];
  let [tried, done] = [0, 0];

  async function sample(model: LoadedModel, source: Source, stem: string): Promise<void> {
    const takesColour = model.task === 'mask';
    const image = await decoder.preview(source, { takesColour }).catch((error: unknown) => {
      if (!isUserError(error)) throw error;
      onFailure(describeSource(source), error.message);
    });
    if (!image) return;
    await mkdir(dirname(stem), { recursive: true });
    let index = 0;
    for (const mask of await model.sample(image, job.count)) {
      await writeFile(`${stem}.${index++}.png`, await encodePng(mask, 'mask'));
    }
    done++;
  }

  try {
    const model = await loadModel(engine, bytes);
    await inFlight.map(sources, async (source, i) => {
      await sample(model, source, join(job.out, stems[i]));
      onRead(++tried, sources.length);
    });
    return done;
  } finally {
    inFlight.clearQueue();
    await Promise.all([engine.close(), decoder.close()]);
  }
}
