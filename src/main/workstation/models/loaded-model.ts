import { logitsOver, maskOver } from '#engine/grid/square.ts';
import { type ImageScore, scoreImage, summariseScores } from '#engine/metrics/boundary-metrics.ts';
import { type SampleScore, scoreSamples, summariseSamples } from '#engine/metrics/sample-metrics.ts';
import { decodeModel } from '#engine/model/model-file.ts';
import type { Model, Task } from '#engine/model/model.ts';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Picture, Preview } from '#shared/picture.ts';
import type { LabelledImage } from './labelled-images.ts';

export type Figures = Record<string, number | null>;

/** A model of either task, running in an engine. */
export interface LoadedModel {
  task: Task;
  /** Masks at the source's size, made one at a time since each may be large. */
  sample: (image: { facts: ImageFacts; preview: Preview }, count: number) => Promise<Iterable<Picture>>;
  score: (image: LabelledImage) => Promise<void>;
  /** The papers' metrics, over the images scored so far. */
  figures: () => Figures;
}

const SAMPLES_SCORED = 16;

function* lazily<T>(items: T[], maskOf: (item: T) => Picture): Iterable<Picture> {
  for (const item of items) yield maskOf(item);
}

function pectoralModel(engine: EngineProcess, { parts }: Model): LoadedModel {
  const likelihood = parts.boundary?.recipe.loss.likelihood ?? 'gaussian';
  const scores: ImageScore[] = [];
  return {
    task: 'pectoral',
    async sample({ facts, preview }, count) {
      const prediction = await engine.call('predict', { preview, facts, alternatives: count });
      // Another view has no outlines, and so empty masks.
      const lines = Array.from({ length: count }, (_, i) => prediction.alternatives[i] ?? []);
      return lazily(lines, (x) => outlineToMask({ ...prediction, x }, facts));
    },
    async score({ facts, labelled }) {
      if (labelled.task !== 'pectoral') return;
      const prediction = await engine.call('predict', { preview: labelled.preview, facts, isMlo: true });
      scores.push(scoreImage(prediction, labelled.final, facts, likelihood));
    },
    figures: () => summariseScores(scores),
  };
}

function maskModel(engine: EngineProcess): LoadedModel {
  const scores: SampleScore[] = [];
  return {
    task: 'mask',
    async sample({ facts, preview }, count) {
      const samples = await engine.call('sampleMasks', { picture: preview, count });
      return lazily(samples, (sample) => maskOver(sample, facts));
    },
    async score({ labelled }) {
      if (labelled.task !== 'mask') return;
      const { picture, masks } = labelled;
      const samples = await engine.call('sampleMasks', { picture, count: SAMPLES_SCORED });
      const logits = samples.map((sample) => logitsOver(sample, picture));
      scores.push(
        scoreSamples(
          logits,
          masks.map(({ mask }) => mask),
        ),
      );
    },
    figures: () => summariseSamples(scores),
  };
}

export async function loadModel(engine: EngineProcess, file: Uint8Array): Promise<LoadedModel> {
  const model = decodeModel(file);
  await engine.call(model.task === 'mask' ? 'loadMaskModel' : 'loadModel', file);
  return model.task === 'mask' ? maskModel(engine) : pectoralModel(engine, model);
}
