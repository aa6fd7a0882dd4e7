import { type ImageScore, scoreImage, summariseScores } from '#engine/metrics/boundary-metrics.ts';
import { decodeModel } from '#engine/model/model-file.ts';
import { Decoder } from '#imaging/decoder.ts';
import { UserError } from '#shared/user-error.ts';
import { Predictor, type PredictorOptions } from '../predictor.ts';
import { labelledImages, listDataFolders, type ReadingListener } from './labelled-images.ts';
import { readModelFile } from './model-files.ts';

/** Scores a model against a DATA folder's masks. Every image is taken to be an MLO. */
export async function evaluate(
  folder: string,
  options: PredictorOptions,
  listener: ReadingListener,
): Promise<object> {
  const { id, bytes } = await readModelFile(options.modelPath);
  const { parts, history } = decodeModel(bytes);
  const trainedOn = new Set(history.flatMap(({ images }) => images));
  const items = await listDataFolders([folder]);

  const [predictor, decoder] = [new Predictor(options), new Decoder()];
  const scores: ImageScore[] = [];
  let seenInTraining = 0;
  try {
    for await (const { facts, labelled } of labelledImages(items, 'pectoral', decoder, listener)) {
      if (labelled.task !== 'pectoral') continue;
      const prediction = await predictor.predict(labelled.preview, facts, { isMlo: true });
      scores.push(scoreImage(prediction, labelled.final, facts, parts.boundary!.recipe.loss.likelihood));
      if (trainedOn.has(labelled.id)) seenInTraining++;
    }
  } finally {
    await Promise.all([predictor.close(), decoder.close()]);
  }
  if (scores.length === 0) throw new UserError('None of the images could be scored.');
  return { model: id, ...summariseScores(scores), seenInTraining };
}
