import { z } from 'zod';
import { digestSchema, imageIdSchema, timeSchema } from './ids.ts';
import { imageFactsSchema } from './image.ts';
import type { Draft, FinalLabel, Label, LabelState } from './label.ts';
import type { Band, ChestWall, Outline } from './outline.ts';
import type { Prediction } from './prediction.ts';

export type Split = 'train' | 'validation' | 'test';

/** An image in a project. It never changes. */
export const imageRecordSchema = z.object({
  id: imageIdSchema,
  /** The source's file name, without its folder. */
  name: z.string(),
  facts: imageFactsSchema,
  /** Fixes the split. It is the image's own id when nothing says who the patient is. */
  patientKey: digestSchema,
  importedAt: timeSchema,
});
export type ImageRecord = z.infer<typeof imageRecordSchema>;

/** A view, and who says so. */
export interface View {
  /** MLO, CC and so on; `other` when all that is known is that it is not an MLO. */
  name: string;
  source: 'tag' | 'inferred' | 'reader';
}

export interface Proposal extends Prediction {
  modelId: string;
}

export type Landmarks = Pick<Prediction, 'chestWall' | 'chestWallX' | 'nipple'>;

export interface Sibling extends Pick<ImageRecord, 'id' | 'name' | 'facts'> {
  view: View | null;
  /** Null until the image has been predicted. */
  chestWall: ChestWall | null;
}

/** All that the current reader may see of an image, its pixels aside. */
export interface Case extends ImageRecord {
  view: View | null;
  state: LabelState;
  readsNeeded: number;
  /** What a blind read withholds until this reader signs. */
  hidden: { others: boolean; model: boolean };
  /** Null while it is being made, when it is hidden, and when it failed. */
  prediction: Proposal | null;
  predictionError: string | null;
  draft: Draft | null;
  /** This reader's current label, and each other reader's. */
  label: Label | null;
  others: Label[];
  final: FinalLabel | null;
  /** The study's other images. */
  siblings: Sibling[];
}

/** What to draw on a thumbnail: the first there is of these sources. */
export interface Overlay {
  source: 'draft' | 'label' | 'prediction';
  outline: Outline;
  band: Band | null;
  modelId: string | null;
}
