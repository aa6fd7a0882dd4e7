import { findBreast } from '#shared/anatomy/breast.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Prediction, ReviewReason } from '#shared/contract/prediction.ts';
import type { Preview } from '#shared/picture.ts';
import { mean } from '#shared/statistics.ts';
import { UserError } from '#shared/user-error.ts';
import { cropBreast } from '../grid/crop.ts';
import { frameOf } from '../grid/frame.ts';
import type { BoundaryPart } from '../model/boundary-part.ts';
import type { Model } from '../model/model.ts';
import { relativeBand, spreadsOf } from './band.ts';
import { BoundaryReader } from './boundary-reader.ts';
import { evidenceOf, seesTwoEdges } from './evidence.ts';
import { distanceFrom } from './familiarity.ts';
import { inOnePiece, sourceColumns, sourceRows } from './source-curve.ts';
import { judgeView } from './view-verdict.ts';

export interface PredictionRequest {
  preview: Preview;
  facts: ImageFacts;
  alternatives?: number;
  /** A reader's word on the view. */
  isMlo?: boolean;
}

/** Less than this share of the breast's box is noise about the chest wall, and no muscle. */
const LEAST_MUSCLE = 3e-4;

const NO_LINE = { y: [], x: [], bandNear: [], bandFar: [], alternatives: [], evidence: null };

function review(
  bandDoubt: number,
  signs: Partial<Record<ReviewReason, boolean>>,
): Pick<Prediction, 'doubt' | 'reviewReasons' | 'needsReview'> {
  const reviewReasons = (Object.keys(signs) as ReviewReason[]).filter((reason) => signs[reason]);
  const needsReview = reviewReasons.length > 0;
  return { doubt: bandDoubt + reviewReasons.length, reviewReasons, needsReview };
}

/** A picture in, and all that the worklist and the viewer show of the muscle out. */
export class Segmenter {
  readonly #part: BoundaryPart;
  readonly #reader: BoundaryReader;

  constructor({ parts }: Model) {
    if (!parts.boundary) throw new UserError('This model does not draw pectoral boundaries.');
    this.#part = parts.boundary;
    this.#reader = new BoundaryReader(parts.boundary.recipe, parts.boundary.weights);
  }

  async predict({ preview, facts, isMlo }: PredictionRequest): Promise<Prediction> {
    const breast = findBreast(preview);
    const frame = frameOf(breast);
    const view = judgeView(preview, breast, facts, isMlo);
    const { chestWall, chestWallX } = frame;
    const known = { chestWall, chestWallX, nipple: breast.nipple, viewInferred: view.inferred };
    if (!view.isMlo) {
      return { ...known, ...NO_LINE, status: 'not-mlo', ...review(0, { 'view-inferred': view.unsure }) };
    }

    const { recipe, calibration, familiarity } = this.#part;
    const reading = await this.#reader.read(cropBreast(preview, frame, breast.mask));
    const hasMuscle = mean(reading.depths.map((depth) => Math.max(0, depth))) > LEAST_MUSCLE;
    const depths = hasMuscle ? inOnePiece(reading.depths) : reading.depths.map((depth) => Math.min(0, depth));
    const halfWidths = spreadsOf(reading).map((spread) => calibration.bandScale * spread);
    const beside = (side: number): number[] =>
      sourceColumns(
        frame,
        depths.map((depth, row) => depth + side * halfWidths[row]),
      );
    const bandDoubt = relativeBand(reading, halfWidths) / calibration.wideBand;

    return {
      ...known,
      status: hasMuscle ? 'segmented' : 'no-muscle',
      y: sourceRows(frame, depths.length),
      x: beside(0),
      bandNear: beside(-1),
      bandFar: beside(1),
      alternatives: [],
      evidence: evidenceOf(reading, recipe.grid, frame),
      ...review(bandDoubt, {
        'no-muscle': !hasMuscle,
        'wide-band': hasMuscle && bandDoubt >= 1,
        'two-edges': seesTwoEdges(reading),
        unfamiliar: distanceFrom(familiarity, reading.summary) > familiarity.limit,
        'view-inferred': view.unsure,
        implant: facts.marks.includes('implant') || facts.marks.includes('implant-displaced'),
        'synthetic-2d': facts.marks.includes('synthetic-2d'),
      }),
    };
  }

  async alternativeAt(_preview: Preview, _at: number[]): Promise<number[]> {
    throw new UserError('This model has no alternative outlines.');
  }

  dispose(): void {
    this.#reader.dispose();
  }
}
