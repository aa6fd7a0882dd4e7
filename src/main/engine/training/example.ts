import { type Crop, framedCropOf } from '#shared/anatomy/framed-crop.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Picture, Preview } from '#shared/picture.ts';
import { type Edge, edgeOf } from '../grid/edge.ts';
import { reduced, thresholded } from '../grid/square.ts';

interface Identity {
  /** Names the image in the model's data list, so it must say nothing of the patient: a digest. */
  id: string;
  /** Keeps a patient's images on one side of a split. */
  patient: string;
}

export interface LabelledMammogram extends Identity {
  task: 'pectoral';
  preview: Preview;
  final: Outline;
  /** Each reader's outline. */
  reads: Outline[];
}

/** Any image, with free-form masks of the same size. */
export interface MaskExample extends Identity {
  task: 'mask';
  picture: Picture;
  masks: { reader: string; mask: Picture }[];
}

/** A labelled mammogram in its frame, at a quarter of the memory. */
export interface PectoralExample extends Identity {
  task: 'pectoral';
  crop: Crop;
  final: Edge;
  reads: Edge[];
}

export type Labelled = LabelledMammogram | MaskExample;
export type Example = PectoralExample | MaskExample;

export function exampleOf(labelled: Labelled): Example {
  if (labelled.task === 'mask') {
    const masks = labelled.masks.map(({ reader, mask }) => ({ reader, mask: thresholded(reduced(mask)) }));
    return { ...labelled, picture: reduced(labelled.picture), masks };
  }
  const { preview, final, reads, ...identity } = labelled;
  const { frame, crop } = framedCropOf(preview);
  return {
    ...identity,
    crop,
    final: edgeOf(final, frame),
    reads: reads.map((outline) => edgeOf(outline, frame)),
  };
}
