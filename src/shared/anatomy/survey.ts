import type { ImageFacts, ImageMark } from '../contract/image.ts';
import type { Point, Preview } from '../picture.ts';
import { findBreast } from './breast.ts';
import { type Frame, frameOf } from './frame.ts';
import { type Crop, cropBreast } from './framed-crop.ts';
import { judgeView, type ViewVerdict } from './view-verdict.ts';

/** All that is found of an image without a model, so that any thread can do it. */
export interface Survey {
  frame: Frame;
  nipple: Point | null;
  view: ViewVerdict;
  marks: ImageMark[];
  /** Null unless it is an MLO. */
  crop: Crop | null;
}

export function surveyOf(preview: Preview, facts: ImageFacts, readerSaysMlo?: boolean): Survey {
  const breast = findBreast(preview);
  const frame = frameOf(breast);
  const view = judgeView(preview, breast, facts, readerSaysMlo);
  const crop = view.isMlo ? cropBreast(preview, frame, breast.mask) : null;
  return { frame, nipple: breast.nipple, view, marks: facts.marks, crop };
}
