import type { Crop } from '#shared/anatomy/framed-crop.ts';
import { columnAt } from '#shared/boundary/curve.ts';
import { range, sum } from '#shared/statistics.ts';
import type { AlternativesPart } from '../model/pep-part.ts';
import { alternativePoints } from './latent-points.ts';
import { PepSampler, type ShiftsAt } from './pep-sampler.ts';
import { inOnePiece } from './source-curve.ts';
import { tiltsFor } from './tilt.ts';

/** The boundary model's line and the half-width of its 95% band, in the frame's units, at evenly spaced heights. */
export interface FirstLine {
  depths: number[];
  halfWidths: number[];
}

/** The depths of the outline at each point of the latent space. The centre is the first line. */
export type LinesAt = (points: number[][]) => Promise<number[][]>;

/** A Laplace distribution's 95% interval reaches this many scales to each side. */
const SCALES_IN_BAND = Math.log(20);
const PLANE_AXES = [
  [1, 0],
  [0, 1],
];
/** Offsets are averaged over about this share of the breast's height. */
const BLUR = 0.025;

const heightsOf = (rows: number[]): number[] => rows.map((_, row) => (row + 0.5) / rows.length);

function blurred(values: number[]): number[] {
  const deviation = BLUR * values.length;
  const reach = Math.ceil(3 * deviation);
  const weights = range(-reach, reach + 1).map((step) => Math.exp(-0.5 * (step / deviation) ** 2));
  const total = sum(weights);
  // Mirrored at the ends: repeating an end row would hook the line towards it.
  const last = values.length - 1;
  const at = (row: number): number => values[last - Math.abs(last - Math.abs(row))];
  return values.map((_, row) => sum(weights.map((weight, i) => weight * at(row + i - reach))) / total);
}

/** For a model with no PEP U-Net. */
const slides: ShiftsAt = async (points) => points.map(([shift]) => [shift]);

function moved({ depths, halfWidths }: FirstLine, shifts: number[]): number[] {
  const offsets = shifts.map((shift, row) => (shift * halfWidths[row]) / SCALES_IN_BAND);
  return inOnePiece(blurred(offsets).map((offset, row) => depths[row] + offset));
}

/** Other outlines: the boundary model's line, which is the more exact, moved as the PEP U-Net's samples move. */
export class Alternatives {
  readonly #sampler: PepSampler | undefined;

  constructor(part?: AlternativesPart) {
    this.#sampler = part && new PepSampler(part);
  }

  /** The same outlines for the same image, the likeliest first. */
  async offer(count: number, line: FirstLine, crop: Crop): Promise<number[][]> {
    if (count === 0) return [];
    const linesAt = await this.around(line, crop);
    return linesAt(alternativePoints(count, this.#sampler?.components ?? 2));
  }

  async around(line: FirstLine, crop: Crop): Promise<LinesAt> {
    const sample = (await this.#sampler?.encode(crop)) ?? slides;
    const shiftsAt: ShiftsAt = async (points) =>
      (await sample(points)).map((x) => {
        const curve = { x, y: heightsOf(x) };
        return heightsOf(line.depths).map((height) => columnAt(curve, height));
      });
    const tiltsAt = tiltsFor(line.depths, await shiftsAt(PLANE_AXES));
    return async (points) =>
      (await shiftsAt(points)).map((shifts, i) =>
        moved(
          line,
          tiltsAt(points[i]).map((tilt, row) => tilt + shifts[row]),
        ),
      );
  }

  dispose(): void {
    this.#sampler?.dispose();
  }
}
