import type { TracedMask } from '#imaging/raster/trace-mask.ts';
import type { Project } from '#project/project.ts';
import type { ImageRecord } from '#shared/contract/case.ts';
import type { Revision } from '#shared/contract/label.ts';
import type { Reader } from '#shared/contract/reader.ts';
import { UserError } from '#shared/user-error.ts';
import { addLabel, UNMARKED } from '../reading/new-revision.ts';

/** Signs the masks that name no reader. */
const UNNAMED_READER = 'Imported';
/** An outline that covers its mask less well would teach the model something that nobody drew. */
const LEAST_DICE = 0.9;
export const MISSHAPEN =
  'This mask is not shaped like a pectoral muscle. It is kept and exported as it came, and is left out of training.';

export interface ImportedLabel {
  imageId: string;
  readerName: string | null;
  mask: TracedMask;
  /** Its file must be in the project's objects by the end of the write that adds the label. */
  origin: NonNullable<Revision['origin']>;
}

export const isMisshapen = ({ dice }: TracedMask): boolean => dice < LEAST_DICE;

export function checkedAgainst({ facts }: ImageRecord, mask: TracedMask): TracedMask {
  if (mask.width === facts.width && mask.height === facts.height) return mask;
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
  { imageId, readerName, mask, origin }: ImportedLabel,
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
      ...(isMisshapen(mask) && { leaveOut: 'other', note: MISSHAPEN }),
      imageId,
      kind: 'read',
      parents: reads.filter(({ readerId }) => readerId === reader.id).map(({ id }) => id),
      method: 'imported',
      modelId: null,
      seconds: null,
      independent: true,
      origin,
      finding: mask.outline.y.length > 0 ? 'segmented' : withoutMuscle,
      outline: mask.outline,
    },
    by,
  );
  return true;
}
