import type { Band, Outline } from '../contract/outline.ts';
import type { Point } from '../picture.ts';
import { clamp } from '../statistics.ts';
import { forwardOf } from './curve.ts';
import { visibleEdge } from './edge.ts';
import { type MuscleShape, type NippleLine, nippleLineOf, shapeOf } from './muscle-shape.ts';
import { type LengthUnit, type PixelSize, scaleOf } from './scale.ts';

export interface Measure {
  value: number;
  /** The least and the most over outlines within the band; null without a band. */
  interval: [number, number] | null;
}

/** Screening programmes differ on how far down the muscle must reach. */
export const ADEQUACY_RULES = {
  'nipple-level': { name: 'Down to nipple level (PGMI)', past: 'pastNippleLevel', allowedMm: 0 },
  'nipple-line': { name: 'Down to the posterior nipple line', past: 'pastNippleLine', allowedMm: 0 },
  'within-1-cm': { name: 'Within 1 cm of the posterior nipple line', past: 'pastNippleLine', allowedMm: 10 },
} as const;
export type AdequacyRule = keyof typeof ADEQUACY_RULES;

export interface Adequacy {
  rule: AdequacyRule;
  name: string;
  /** How far the muscle's tip lies below the rule's line. Negative is short of it. */
  distance: Measure;
  /** `uncertain` when the band allows both. */
  verdict: 'met' | 'not-met' | 'uncertain';
}

/** The angle is in degrees, the area in `unit` squared, and the rest in `unit`. */
export interface Measures extends Record<keyof MuscleShape, Measure> {
  unit: LengthUnit;
  /** The posterior nipple line; its ends are in source pixels. */
  nippleLine: { from: Point; to: Point; length: Measure } | null;
  /** Empty without a nipple. A rule in centimetres is left out when there is no spacing. */
  adequacy: Adequacy[];
}

export interface MeasureContext {
  spacing: PixelSize | null;
  nipple?: Point | null;
  /** At the outline's own rows. */
  band?: Band | null;
}

/** The positioning measures of an outline; null when it holds no muscle. */
export function measure(outline: Outline, { spacing, nipple, band }: MeasureContext): Measures | null {
  const scale = scaleOf(spacing);
  const across = forwardOf(outline) * scale.x;
  const toPlane = ({ x, y }: Point): Point => ({ x: (x - outline.chestWallX) * across, y: y * scale.y });
  const toSource = ({ x, y }: Point): Point => ({ x: outline.chestWallX + x / across, y: y / scale.y });

  const edge = visibleEdge(outline);
  if (edge.length === 0) return null;
  const others = band ? outlinesWithin(band, outline, edge).map(visibleEdge) : [];
  const edges = [edge, ...others].filter((each) => each.length > 0).map((each) => each.map(toPlane));
  const spread = <Key extends string>(results: Record<Key, number>[], key: Key): Measure => {
    const values = results.map((result) => result[key]);
    return { value: values[0], interval: band ? [Math.min(...values), Math.max(...values)] : null };
  };

  const mayVanish = others.some((each) => each.length === 0);
  const shapes = edges.map(shapeOf);
  if (mayVanish) shapes.push({ ...shapes[0], length: 0, width: 0, area: 0 });
  const lines = nipple ? edges.map((each) => nippleLineOf(each, toPlane(nipple))) : [];
  return {
    unit: scale.unit,
    angle: spread(shapes, 'angle'),
    length: spread(shapes, 'length'),
    width: spread(shapes, 'width'),
    area: spread(shapes, 'area'),
    convexity: spread(shapes, 'convexity'),
    nippleLine: nipple ? { from: nipple, to: toSource(lines[0].end), length: spread(lines, 'length') } : null,
    adequacy: nipple ? judge((past) => spread(lines, past), scale.unit, mayVanish) : [],
  };
}

/** Outlines shifted, tilted and bowed as far as the band allows: each measure is extreme on one of them. */
function outlinesWithin({ bandNear, bandFar }: Band, outline: Outline, edge: Point[]): Outline[] {
  const [top, tip] = [edge[0].y, edge.at(-1)!.y];
  return [0, 1, 2].flatMap((halfWaves) =>
    [1, -1].map((sign) => ({
      ...outline,
      x: outline.x.map((x, i) => {
        const along = clamp((outline.y[i] - top) / (tip - top), 0, 1);
        const pull = sign * Math.cos(halfWaves * Math.PI * along);
        return x + Math.abs(pull) * ((pull > 0 ? bandFar : bandNear)[i] - x);
      }),
    })),
  );
}

function judge(
  distanceOf: (past: keyof NippleLine & `past${string}`) => Measure,
  unit: LengthUnit,
  mayVanish: boolean,
): Adequacy[] {
  return (Object.keys(ADEQUACY_RULES) as AdequacyRule[]).flatMap((rule) => {
    const { name, past, allowedMm } = ADEQUACY_RULES[rule];
    if (allowedMm > 0 && unit !== 'mm') return [];
    const distance = distanceOf(past);
    const [least, most] = distance.interval ?? [distance.value, distance.value];
    const verdict = most < -allowedMm ? 'not-met' : least < -allowedMm || mayVanish ? 'uncertain' : 'met';
    return [{ rule, name, distance, verdict }];
  });
}
