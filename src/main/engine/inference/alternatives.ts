import { columnAt } from '#shared/boundary/curve.ts';
import { range, sum } from '#shared/statistics.ts';
import type { Crop } from '../grid/crop.ts';
import type { AlternativesPart } from '../model/pep-part.ts';
import type { Reading } from './boundary-reader.ts';
import { alternativePoints } from './latent-points.ts';
import { type OffsetsAt, PepSampler } from './pep-sampler.ts';
import { inOnePiece } from './source-curve.ts';

/** The depths of the outline at each point of the latent space. The centre is the first line. */
export type LinesAt = (points: number[][]) => Promise<number[][]>;

/** Offsets are averaged over about this share of the breast's height. */
const BLUR = 0.02;
/** A line's error, in raw spreads, along one direction of the plane. */
const SPREADS_PER_DEVIATION = 0.5;

function blurred(values: number[]): number[] {
  const deviation = BLUR * values.length;
  const reach = Math.ceil(3 * deviation);
  const weights = range(-reach, reach + 1).map((step) => Math.exp(-0.5 * (step / deviation) ** 2));
  const total = sum(weights);
  const at = (row: number): number => values[Math.min(values.length - 1, Math.max(0, row))];
  return values.map((_, row) => sum(weights.map((weight, i) => weight * at(row + i - reach))) / total);
}

/** For a model with no PEP U-Net: one axis shifts the line within its band, and the other tilts it. */
function shiftsAndTilts(reading: Reading): OffsetsAt {
  const length = 1 + reading.depths.findLastIndex((depth) => depth > 0) || 1;
  const lean = (row: number): number => Math.cos(Math.PI * Math.min(1, row / length));
  return async (points) =>
    points.map(([shift, tilt]) =>
      reading.spreads.map((spread, row) => SPREADS_PER_DEVIATION * spread * (shift + tilt * lean(row))),
    );
}

/** Other outlines: the boundary model's line, which is the more exact, moved as the PEP U-Net's samples move. */
export class Alternatives {
  readonly #sampler: PepSampler | undefined;

  constructor(part?: AlternativesPart) {
    this.#sampler = part && new PepSampler(part);
  }

  /** The same outlines for the same image, the nearest to the first line first. */
  async offer(count: number, depths: number[], reading: Reading, crop: Crop): Promise<number[][]> {
    if (count === 0) return [];
    const linesAt = await this.around(depths, reading, crop);
    return linesAt(alternativePoints(count, this.#sampler?.components ?? 2));
  }

  async around(depths: number[], reading: Reading, crop: Crop): Promise<LinesAt> {
    const offsetsAt = (await this.#sampler?.encode(crop)) ?? shiftsAndTilts(reading);
    return async (points) =>
      (await offsetsAt(points)).map((offsets) => {
        const curve = { x: blurred(offsets), y: offsets.map((_, row) => (row + 0.5) / offsets.length) };
        return inOnePiece(depths.map((depth, row) => depth + columnAt(curve, reading.heights[row])));
      });
  }

  dispose(): void {
    this.#sampler?.dispose();
  }
}
