import { columnAt } from '#shared/boundary/curve.ts';
import { range, sum } from '#shared/statistics.ts';
import type { Crop } from '#shared/anatomy/framed-crop.ts';
import type { AlternativesPart } from '../model/pep-part.ts';
import { alternativePoints } from './latent-points.ts';
import { PepSampler, type ShiftsAt } from './pep-sampler.ts';
import { inOnePiece } from './source-curve.ts';

/** The boundary model's line and the half-width of its 95% band, in the frame's units, at evenly spaced heights. */
export interface FirstLine {
  depths: number[];
  halfWidths: number[];
}

/** The depths of the outline at each point of the latent space. The centre is the first line. */
export type LinesAt = (points: number[][]) => Promise<number[][]>;

/** A Laplace distribution's 95% interval reaches this many scales to each side. */
const SCALES_IN_BAND = Math.log(20);
/** The network learns from images that it fits, but alternatives are wanted where the line is worse than usual. */
const REACH = 1.25;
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

/** For a model with no PEP U-Net: one axis shifts the line within its band, and the other tilts it. */
function shiftsAndTilts({ depths }: FirstLine): ShiftsAt {
  const length = 1 + depths.findLastIndex((depth) => depth > 0) || 1;
  const lean = (row: number): number => Math.cos(Math.PI * Math.min(1, row / length));
  return async (points) =>
    points.map(([shift, tilt]) => depths.map((_, row) => (shift + tilt * lean(row)) * Math.SQRT1_2));
}

function moved({ depths, halfWidths }: FirstLine, shifts: number[]): number[] {
  const curve = { x: shifts, y: heightsOf(shifts) };
  const offsets = heightsOf(depths).map(
    (height, row) => (REACH * columnAt(curve, height) * halfWidths[row]) / SCALES_IN_BAND,
  );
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
    const shiftsAt = (await this.#sampler?.encode(crop)) ?? shiftsAndTilts(line);
    return async (points) => (await shiftsAt(points)).map((shifts) => moved(line, shifts));
  }

  dispose(): void {
    this.#sampler?.dispose();
  }
}
