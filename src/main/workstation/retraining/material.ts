import pLimit from 'p-limit';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Refusal } from '#shared/contract/project.ts';
import type { Preview } from '#shared/picture.ts';
import { isUserError, UserError } from '#shared/user-error.ts';
import { digestOfPreview } from '../models/labelled-images.ts';
import { storedSource } from '../stored-source.ts';
import type { Workstation } from '../workstation.ts';
import type { Lesson } from './lessons.ts';
import { allIn, heldOutIn, idsOf, type Plan } from './plan.ts';

/** What it takes to score a model on an image. */
export interface Exam {
  facts: ImageFacts;
  preview: Preview;
  label: Outline;
}

export interface Material {
  /** The plan, less the images that could not be read. */
  plan: Plan;
  skipped: Refusal[];
  /** By image id: how a model file names the image. */
  digests: Map<string, string>;
  /** By image id, for the held-out and the test images. */
  exams: Map<string, Exam>;
}

/** The decoder is shared with the predictions that a reader may be waiting for. */
const AT_ONCE = 2;

/** Decodes a plan's images and hands the trainer its examples. It never gets a test patient's label. */
export async function loadMaterial(
  { project, decoder }: Workstation,
  engine: EngineProcess,
  plan: Plan,
  onRead: (done: number) => void,
): Promise<Material> {
  const lessons = allIn(plan);
  const examined = new Set(idsOf([...heldOutIn(plan), ...plan.test]));
  const { skipped, digests, exams }: Omit<Material, 'plan'> = {
    skipped: [],
    digests: new Map(),
    exams: new Map(),
  };

  const load = async ({ imageId, patient, split, revisionIds }: Lesson): Promise<void> => {
    const { image, reads, final } = project.labels.of(imageId);
    if (!final?.from.every(({ id }) => revisionIds.includes(id))) return;
    const decoding = async (): Promise<Preview> =>
      (await decoder.preview(storedSource(project, imageId))).preview;
    const preview = await decoding().catch((error: unknown) => {
      if (!isUserError(error)) throw error;
      skipped.push({ path: image.name, cause: error.message });
    });
    if (!preview) return;
    digests.set(imageId, digestOfPreview(preview));
    if (examined.has(imageId)) exams.set(imageId, { facts: image.facts, preview, label: final.outline });
    if (split === 'test') return;
    await engine.call('addExample', {
      task: 'pectoral',
      id: imageId,
      patient,
      preview,
      final: final.outline,
      reads: reads.filter(({ finding }) => finding !== 'not-mlo').map(({ outline }) => outline),
    });
  };

  const limit = pLimit(AT_ONCE);
  let done = 0;
  await limit
    .map(lessons, async (lesson) => {
      if (project.images.has(lesson.imageId)) await load(lesson);
      onRead(++done / lessons.length);
    })
    .finally(() => limit.clearQueue());

  const loaded = (some: Lesson[]): Lesson[] => some.filter(({ imageId }) => digests.has(imageId));
  const folds = plan.folds.map(({ trained, heldOut }) => ({
    trained: loaded(trained),
    heldOut: loaded(heldOut),
  }));
  if (folds.some(({ trained }) => trained.length === 0)) {
    const causes = skipped.slice(0, 1).map(({ path, cause }) => ` ${path}: ${cause}`);
    throw new UserError(`Too few of the signed images could be read.${causes.join('')}`);
  }
  return { plan: { ...plan, folds, test: loaded(plan.test) }, skipped, digests, exams };
}
