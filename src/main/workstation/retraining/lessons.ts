import { isDeepStrictEqual } from 'node:util';
import type { ImageLabels } from '#project/labels.ts';
import type { Source } from '#project/models.ts';
import { paced } from '#project/pace.ts';
import type { Project } from '#project/project.ts';
import type { Split } from '#shared/contract/case.ts';
import { isAsProposed } from '#shared/contract/label.ts';

/** An image that retraining may use. It names labels and holds none, so that a checkpoint can keep it. */
export interface Lesson extends Source {
  patient: string;
  split: Split;
  /** Its final label is a model's proposal, unchanged. */
  asProposed: boolean;
}

/** Null unless the image is an MLO whose label is final, and no reader has left it out. */
export function lessonOf({ image, split, reads, final }: ImageLabels): Lesson | null {
  if (!final || final.finding === 'not-mlo' || final.leaveOut) return null;
  // An adjudication may choose a read that was itself accepted.
  const accepted = reads.filter(isAsProposed);
  return {
    imageId: image.id,
    revisionIds: [...new Set([...final.from, ...reads].map(({ id }) => id))].sort(),
    patient: image.patientKey,
    split,
    asProposed:
      final.from.every(isAsProposed) ||
      accepted.some(({ outline }) => isDeepStrictEqual(outline, final.outline)),
  };
}

/** In the order of import. */
export async function lessonsIn(project: Project): Promise<Lesson[]> {
  const lessons: (Lesson | null)[] = [];
  for await (const labels of paced(project.labels.signedImages())) lessons.push(lessonOf(labels));
  return lessons.filter((lesson) => lesson !== null);
}

/** Whether the labels that a lesson names are still the image's. */
export function stillStands(project: Project, { imageId, revisionIds }: Lesson): boolean {
  return (
    project.images.has(imageId) &&
    isDeepStrictEqual(lessonOf(project.labels.of(imageId))?.revisionIds, revisionIds)
  );
}
