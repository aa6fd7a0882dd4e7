import { isDeepStrictEqual } from 'node:util';
import type { Frame } from '#shared/anatomy/frame.ts';
import { framedCropOf } from '#shared/anatomy/framed-crop.ts';
import type { Survey } from '#shared/anatomy/survey.ts';
import type { Prediction, ReviewReason } from '#shared/contract/prediction.ts';
import type { Preview } from '#shared/picture.ts';
import { mean } from '#shared/statistics.ts';
import { UserError } from '#shared/user-error.ts';
import type { BoundaryPart } from '../model/boundary-part.ts';
import type { EnsemblePart } from '../model/ensemble-part.ts';
import type { Model } from '../model/model.ts';
import { Alternatives, type LinesAt } from './alternatives.ts';
import { bandDoubt } from './band.ts';
import { BoundaryReader, type Reading } from './boundary-reader.ts';
import { EnsembleReader } from './ensemble-reader.ts';
import { evidenceOf, seesTwoEdges } from './evidence.ts';
import { isUnfamiliar } from './familiarity.ts';
import { inOnePiece, sourceColumns, sourceRows } from './source-curve.ts';

/** Less than this share of the breast's box is noise about the chest wall, and no muscle. */
const LEAST_MUSCLE = 3e-4;

const NO_LINE = { y: [], x: [], bandNear: [], bandFar: [], alternatives: [], evidence: null };

function firstLine({ depths }: Reading): { hasMuscle: boolean; depths: number[] } {
  const hasMuscle = mean(depths.map((depth) => Math.max(0, depth))) > LEAST_MUSCLE;
  return { hasMuscle, depths: hasMuscle ? inOnePiece(depths) : depths.map((depth) => Math.min(0, depth)) };
}

function review(
  doubt: number,
  signs: Partial<Record<ReviewReason, boolean>>,
): Pick<Prediction, 'doubt' | 'reviewReasons' | 'needsReview'> {
  const reviewReasons = (Object.keys(signs) as ReviewReason[]).filter((reason) => signs[reason]);
  const needsReview = reviewReasons.length > 0;
  return { doubt: doubt + reviewReasons.length, reviewReasons, needsReview };
}

/** A surveyed picture in, and all that the worklist and the viewer show of the muscle out. */
export class Segmenter {
  readonly #part: BoundaryPart | EnsemblePart;
  readonly #reader: BoundaryReader | EnsembleReader;
  readonly #alternatives: Alternatives;
  /** The image whose plane a reader is moving through. */
  #explored: { preview: Preview; frame: Frame; linesAt: LinesAt } | undefined;

  constructor({ parts }: Model) {
    const part = parts.boundary ?? parts.ensemble;
    if (!part)
      throw new UserError(
        'This model draws free-form masks, not pectoral boundaries. Use it with `pecline sample`.',
      );
    this.#part = part;
    this.#reader =
      'members' in part ? new EnsembleReader(part) : new BoundaryReader(part.recipe, part.weights);
    this.#alternatives = new Alternatives(parts.alternatives);
  }

  async predict({ frame, nipple, view, marks, crop }: Survey, alternatives = 0): Promise<Prediction> {
    const { chestWall, chestWallX } = frame;
    const known = { chestWall, chestWallX, nipple, viewInferred: view.inferred };
    if (!crop) {
      return { ...known, ...NO_LINE, status: 'not-mlo', ...review(0, { 'view-inferred': view.unsure }) };
    }

    const { recipe, familiarity } = this.#part;
    const reading = await this.#reader.read(crop);
    const { hasMuscle, depths } = firstLine(reading);
    const halfWidths = this.#halfWidthsOf(reading);
    const others = await this.#alternatives.offer(alternatives, { depths, halfWidths }, crop);
    const beside = (side: number): number[] =>
      sourceColumns(
        frame,
        depths.map((depth, row) => depth + side * halfWidths[row]),
      );
    const doubt = bandDoubt(reading.depths, halfWidths);

    return {
      ...known,
      status: hasMuscle ? 'segmented' : 'no-muscle',
      y: sourceRows(frame, depths.length),
      x: beside(0),
      bandNear: beside(-1),
      bandFar: beside(1),
      alternatives: others.map((line) => sourceColumns(frame, line)),
      evidence: evidenceOf(reading, recipe.grid, frame),
      ...review(doubt, {
        'no-muscle': !hasMuscle,
        'wide-band': hasMuscle && doubt >= 1,
        'two-edges': seesTwoEdges(reading),
        unfamiliar: isUnfamiliar(reading, familiarity),
        'view-inferred': view.unsure,
        implant: marks.includes('implant') || marks.includes('implant-displaced'),
        'synthetic-2d': marks.includes('synthetic-2d'),
        turned: marks.includes('turned'),
      }),
    };
  }

  /** The networks run when the image changes, and after that only the PEP U-Net's head. */
  async alternativeAt(preview: Preview, at: number[]): Promise<number[]> {
    if (!this.#explored || !isDeepStrictEqual(preview, this.#explored.preview)) {
      const { frame, crop } = framedCropOf(preview);
      const reading = await this.#reader.read(crop);
      const line = { depths: firstLine(reading).depths, halfWidths: this.#halfWidthsOf(reading) };
      const linesAt = await this.#alternatives.around(line, crop);
      this.#explored = { preview, frame, linesAt };
    }
    const { frame, linesAt } = this.#explored;
    return sourceColumns(frame, (await linesAt([at]))[0]);
  }

  dispose(): void {
    this.#reader.dispose();
    this.#alternatives.dispose();
  }

  #halfWidthsOf(reading: Reading): number[] {
    return reading.spreads.map((spread) => this.#part.calibration.bandScale * spread);
  }
}
