import type { Project } from '#project/project.ts';
import { maskToOutline } from '#shared/boundary/mask.ts';
import type { ImageRecord } from '#shared/contract/case.ts';
import type { Revision } from '#shared/contract/label.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Reader } from '#shared/contract/reader.ts';
import type { Picture } from '#shared/picture.ts';
import { UserError } from '#shared/user-error.ts';
import { addLabel, UNMARKED } from '../reading/new-revision.ts';

/** Signs the masks that name no reader. */
const UNNAMED_READER = 'Imported';

export interface ImportedLabel {
  imageId: string;
  readerName: string | null;
  outline: Outline;
  /** Its file must be in the project's objects by the end of the write that adds the label. */
  origin: NonNullable<Revision['origin']>;
}

export function outlineFromMask(mask: Picture, { facts }: ImageRecord): Outline {
  if (mask.width === facts.width && mask.height === facts.height) return maskToOutline(mask);
  const sizes = `${mask.width} × ${mask.height}, and its image is ${facts.width} × ${facts.height}`;
  throw new UserError(`This mask is ${sizes}.`);
}

export function isImported(
  project: Project,
  imageId: string,
  readerName: string | null,
  digest: string,
): boolean {
  const readerId = project.readers.idFor(readerName ?? UNNAMED_READER);
  return project.labels
    .revisionsOf(imageId)
    .some((each) => each.readerId === readerId && each.origin?.digest === digest);
}

/** Returns false if that reader's mask is there already. */
export function addImportedLabel(
  project: Project,
  by: Reader,
  { imageId, readerName, outline, origin }: ImportedLabel,
): boolean {
  if (isImported(project, imageId, readerName, origin.digest)) return false;
  const name = readerName ?? UNNAMED_READER;
  const reader = project.readers.findOrAdd(name, by.id);
  const { image, reads } = project.labels.of(imageId);
  const withoutMuscle = (image.facts.view ?? 'MLO') === 'MLO' ? 'no-muscle' : 'not-mlo';
  addLabel(
    project,
    reader,
    {
      ...UNMARKED,
      imageId,
      kind: 'read',
      parents: reads.filter(({ readerId }) => readerId === reader.id).map(({ id }) => id),
      method: 'imported',
      modelId: null,
      seconds: null,
      independent: true,
      origin,
      finding: outline.y.length > 0 ? 'segmented' : withoutMuscle,
      outline,
    },
    by,
  );
  return true;
}
