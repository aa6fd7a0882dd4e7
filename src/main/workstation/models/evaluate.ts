import { decodeModel } from '#engine/model/model-file.ts';
import { launchEngine } from '#engine/process/launch.ts';
import { Decoder } from '#imaging/decoder.ts';
import { UserError } from '#shared/user-error.ts';
import type { PredictorOptions } from '../predictor.ts';
import { labelledImages, listDataFolders, type ReadingListener } from './labelled-images.ts';
import { loadModel } from './loaded-model.ts';
import { readModelFile } from './model-files.ts';

/** Scores a model against a DATA folder's masks. A pectoral model takes every image to be an MLO. */
export async function evaluate(
  folder: string,
  { modelPath, backend }: PredictorOptions,
  listener: ReadingListener,
): Promise<object> {
  const { id, bytes } = await readModelFile(modelPath);
  const { task, history } = decodeModel(bytes);
  const trainedOn = new Set(history.flatMap(({ images }) => images));
  const items = await listDataFolders([folder]);

  const { engine } = await launchEngine({ backend });
  const decoder = new Decoder();
  try {
    const model = await loadModel(engine, bytes);
    let [scored, seenInTraining] = [0, 0];
    for await (const image of labelledImages(items, task, decoder, listener)) {
      await model.score(image);
      scored++;
      if (trainedOn.has(image.labelled.id)) seenInTraining++;
    }
    if (scored === 0) throw new UserError('None of the images could be scored.');
    return { model: id, ...model.figures(), seenInTraining };
  } finally {
    await Promise.all([engine.close(), decoder.close()]);
  }
}
