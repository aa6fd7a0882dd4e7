import { visibleEdge } from '#shared/boundary/edge.ts';
import { columnAtDepth, depthOf } from '#shared/boundary/edits/depth.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Band, Outline } from '#shared/contract/outline.ts';
import type { Point } from '#shared/picture.ts';
import { type Mapping, toScreen } from '../../viewer/mapping.ts';

/** For the `points` of an SVG shape. */
export function svgPoints(points: Point[], mapping: Mapping): string {
  return points
    .map((point) => toScreen(mapping, point))
    .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
    .join(' ');
}

/** Down the band's far edge and up its near one, as far as they lie in front of the chest wall. */
export function bandPolygon(outline: Outline, { bandNear, bandFar }: Band): Point[] {
  const far = visibleEdge({ ...outline, x: bandFar });
  if (far.length === 0) return [];
  const near = visibleEdge({ ...outline, x: bandNear });
  return [...far, ...near.reverse(), { x: near.at(-1)?.x ?? columnAtDepth(outline, 0), y: far[0].y }];
}

export interface DoubtfulStretch {
  points: Point[];
  /** Where the band is widest, and half its width there, in source pixels. */
  worst: Point;
  margin: number;
}

/** The margin beyond which a stretch deserves a look; with no spacing, the same share of a usual image's height. */
const DOUBTFUL_MARGIN_MM = 4;
const USUAL_HEIGHT_MM = 260;
const LEAST_ROWS = 3;

export function doubtfulStretches(
  outline: Outline,
  band: Band,
  { spacing, height }: ImageFacts,
): DoubtfulStretch[] {
  const limit = DOUBTFUL_MARGIN_MM / (spacing?.x ?? USUAL_HEIGHT_MM / height);
  const stretches: DoubtfulStretch[] = [];
  let open: DoubtfulStretch | null = null;
  for (const [row, x] of outline.x.entries()) {
    const point = { x, y: outline.y[row] };
    const margin = Math.abs(band.bandFar[row] - band.bandNear[row]) / 2;
    if (margin <= limit || depthOf(outline, x) < 0) {
      open = null;
      continue;
    }
    if (!open) stretches.push((open = { points: [], worst: point, margin }));
    open.points.push(point);
    if (margin > open.margin) Object.assign(open, { worst: point, margin });
  }
  return stretches.filter(({ points }) => points.length >= LEAST_ROWS);
}
