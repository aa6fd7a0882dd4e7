import type { Outline } from '../../contract/outline.ts';
import type { RowEvidence } from '../../contract/prediction.ts';
import type { Point } from '../../picture.ts';
import { columnAt } from '../curve.ts';
import { columnAtDepth, depthOf } from '../edits/depth.ts';
import { falloff } from '../edits/falloff.ts';
import { drawFromNothing } from '../edits/freehand.ts';
import { bendOf, type BendTuning } from './bend.ts';
import { followEvidence, type FollowTuning } from './follow.ts';
import { isTip, rowsAround } from './place.ts';

export type PinTuning = FollowTuning & BendTuning;

/** Chosen with the benchmark's simulated reader, on training images and models not fitted to them. The optimum is flat. */
export const PIN_TUNING: PinTuning = {
  independentRows: 20,
  slip: 0.12,
  mostNats: 9,
  smoothing: 0.12,
  trust: 0.4,
  short: 0.04,
  stretch: 0.7,
  long: 0.4,
  longWeight: 0.1,
  slack: 0.01,
};

/** A drawing has no shape of its own to keep, so it bends as a whole, like a spline. */
const DRAWING_TUNING: PinTuning = { ...PIN_TUNING, long: 1.5, longWeight: 1e5 };

/** How far the little that is left to reach a pin spreads, as a share of the rows. */
const LAST_SPREAD = 0.05;

/** An offset in source pixels that two neighbouring rows must take. */
interface Anchor {
  above: number;
  below: number;
  offset: number;
}

/**
 * The outline through every pin, as `addPin` orders them. With `evidence`, which must be that of this very line,
 * it follows the edge that the pins lie on; without, the line bends smoothly to meet them.
 */
export function solvePins(
  outline: Outline,
  evidence: RowEvidence | null,
  pins: Point[],
  tuning: PinTuning = PIN_TUNING,
): Outline {
  if (pins.length === 0) return outline;
  const anchors = pins.map((pin): Anchor => {
    const [above, below] = rowsAround(outline, pin.y);
    return { above, below, offset: pin.x - columnAt(outline, pin.y) };
  });
  const observations = anchors.map(({ above, offset }) => ({ row: above, offset }));
  const followed = evidence
    ? followEvidence(outline, evidence, observations, tuning)
    : outline.y.map(() => 0);
  const lacking = pins.map(({ y }, pin) => anchors[pin].offset - columnAt({ y: outline.y, x: followed }, y));
  const [pinned, moves] = [pins.map(({ y }) => y), anchors.map(({ offset }) => offset)];
  const bent = bendOf(outline.y, pinned, moves, tuning).through(lacking);
  const likely = followed.map((offset, row) => offset + bent[row]);
  const offsets = throughAnchors(likely, anchors, LAST_SPREAD * outline.y.length);
  const moved = { ...outline, x: outline.x.map((x, row) => x + offsets[row]) };
  return withOneTip(moved, pins, isHeadingForWall(outline, pins[pins.length - 1]));
}

/** Adds what each anchor still lacks, blended between neighbours so that it never overshoots. */
function throughAnchors(offsets: number[], anchors: Anchor[], spread: number): number[] {
  return offsets.map((offset, row) => {
    const next = anchors.findIndex(({ below }) => below >= row);
    const before: Anchor | undefined = next === -1 ? anchors.at(-1) : anchors[next - 1];
    const after: Anchor | undefined = anchors[next];
    if (after && after.above <= row) return after.offset;
    const reach = before && after ? after.above - before.below : spread;
    const lack = (anchor: Anchor, from: number): number =>
      (anchor.offset - offsets[from]) * falloff(row - from, reach);
    return offset + (before ? lack(before, before.below) : 0) + (after ? lack(after, after.above) : 0);
  });
}

/** A pin that takes the line most of the way to the chest wall says that the muscle is ending there. */
const ENDING_SHARE = 0.3;

function isHeadingForWall(before: Outline, pin: Point): boolean {
  return depthOf(before, pin.x) < ENDING_SHARE * depthOf(before, columnAt(before, pin.y));
}

/** The muscle's least depth for each pixel above its lowest pin. */
const LEAST_TAPER = 0.02;

/** The muscle reaches down to its lowest pin, and does not come back once it has met the chest wall below that. */
function withOneTip(outline: Outline, pins: Point[], isEnding: boolean): Outline {
  const lowest = pins[pins.length - 1];
  const pinned = new Set(pins.flatMap((pin) => rowsAround(outline, pin.y)));
  const lowestDepth = depthOf(outline, lowest.x);
  const taper = Math.max(
    LEAST_TAPER,
    (depthOf(outline, outline.x[0]) - lowestDepth) / (lowest.y - outline.y[0] + 1),
  );
  let ended = isTip(outline, lowest);
  const x = outline.x.map((column, row) => {
    if (pinned.has(row)) return column;
    const depth = depthOf(outline, column);
    const aboveLowest = lowest.y - outline.y[row];
    if (aboveLowest > 0) return columnAtDepth(outline, Math.max(depth, aboveLowest * LEAST_TAPER));
    const deepest = isEnding ? Math.max(0, lowestDepth + taper * aboveLowest) : Infinity;
    ended ||= depth <= 0;
    return ended || depth > deepest ? columnAtDepth(outline, Math.min(depth, ended ? 0 : deepest)) : column;
  });
  return { ...outline, x };
}

/** A smooth outline through pins alone, on the rows and chest wall of `blank`. */
export function drawThroughPins(blank: Outline, pins: Point[]): Outline {
  const chord = drawFromNothing(blank, [pins[0], pins[pins.length - 1]]);
  return solvePins(chord, null, pins, DRAWING_TUNING);
}
