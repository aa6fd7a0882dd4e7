import type { Author } from '#exchange/dicom/result.ts';
import type { MaskSource } from '#imaging/data-set-pictures.ts';
import type { ImageLabels } from '#project/labels.ts';
import type { Project } from '#project/project.ts';
import type { Proposal } from '#shared/contract/case.ts';
import type { FinalLabel, Label } from '#shared/contract/label.ts';
import type { Band, Finding, Outline } from '#shared/contract/outline.ts';
import type { Point } from '#shared/picture.ts';

/** What one reader, several readers or a model say of an image, in the one form that leaves a project. */
export interface Marking {
  /** Differs whenever the outline may. */
  id: string;
  author: Author;
  /** Empty for a prediction. */
  readerIds: string[];
  madeAt: Date;
  method: string;
  finding: Finding;
  /** Has no points unless the finding is `segmented`. */
  outline: Outline;
  mask: MaskSource;
  nipple: Point | null;
  /** Only a prediction has one. */
  band: Band | null;
}

/** Why an image has nothing to give in some format. It is no failure. */
export class Skip extends Error {}

function outlineOf(finding: Finding, outline: Outline): Outline {
  const { chestWall, chestWallX, x, y } = outline;
  return finding === 'segmented' ? { chestWall, chestWallX, x, y } : { chestWall, chestWallX, x: [], y: [] };
}

export function markingOfLabel(project: Project, label: Label): Marking {
  const { id, finding, nipple, method, origin } = label;
  const outline = outlineOf(finding, label.outline);
  return {
    id,
    author: { kind: 'reader', name: label.readerName, modelId: label.modelId },
    readerIds: [label.readerId],
    madeAt: new Date(label.signedAt),
    method,
    finding,
    outline,
    // An imported mask leaves as it came, since an outline cannot hold every shape.
    mask: origin ? project.objects.pathOf(origin.digest) : outline,
    nipple,
    band: null,
  };
}

function markingOfFinal(project: Project, final: FinalLabel): Marking {
  const { from, finding, nipple } = final;
  if (final.basis !== 'consensus') return markingOfLabel(project, from[0]);
  const outline = outlineOf(finding, final.outline);
  const name = from
    .map(({ readerName }) => readerName)
    .sort()
    .join(', ');
  return {
    id: from
      .map(({ id }) => id)
      .sort()
      .join(),
    author: { kind: 'reader', name, modelId: from.find(({ modelId }) => modelId)?.modelId ?? null },
    readerIds: from.map(({ readerId }) => readerId),
    madeAt: new Date(Math.max(...from.map(({ signedAt }) => Date.parse(signedAt)))),
    method: 'consensus',
    finding,
    outline,
    mask: outline,
    nipple,
    band: null,
  };
}

function markingOfProposal(imageId: string, proposal: Proposal): Marking {
  const { modelId, status: finding, nipple, bandNear, bandFar } = proposal;
  const outline = outlineOf(finding, proposal);
  return {
    id: `${imageId} ${modelId} ${finding}`,
    author: { kind: 'model', modelId },
    readerIds: [],
    madeAt: new Date(),
    method: 'predicted',
    finding,
    outline,
    mask: outline,
    nipple,
    band: { bandNear, bandFar },
  };
}

/** The image's ground truth, or its prediction when nobody has signed it; null while readers have yet to settle it. */
export function resultOf(project: Project, { image, reads, final }: ImageLabels): Marking | null {
  if (reads.length > 0) return final && markingOfFinal(project, final);
  const proposal = project.predictions.get(image.id);
  if (!proposal) throw new Skip('The model has not segmented it.');
  return markingOfProposal(image.id, proposal);
}

/** For the formats that hold one outline an image. */
export function settledResultOf(project: Project, labels: ImageLabels): Marking {
  const result = resultOf(project, labels);
  if (!result)
    throw new Skip(labels.state === 'disputed' ? 'It awaits adjudication.' : 'It needs more reads.');
  if (result.finding === 'not-mlo') throw new Skip(NOT_MLO);
  return result;
}

export const NOT_MLO = 'It is not an MLO.';
