import type { Outline } from '../../contract/outline.ts';
import type { RowEvidence } from '../../contract/prediction.ts';
import type { Point } from '../../picture.ts';
import { clamp, sum } from '../../statistics.ts';
import { columnAt } from '../curve.ts';
import { columnAtDepth, depthOf } from '../edits/depth.ts';
import { falloff } from '../edits/falloff.ts';
import { type ChainTuning, solveChain } from './chain.ts';
import { isTip, rowsAround } from './place.ts';

export interface PinTuning extends ChainTuning {
  /** How far the chain's answer is smoothed, as a share of the rows. */
  smoothing: number;
  /** How far what the chain left to correct spreads from a pin, as a share of the rows. */
  spread: number;
}

/** Chosen with the benchmark's simulated reader, on training images as they are and degraded. The optimum is flat. */
export const PIN_TUNING: PinTuning = {
  independentRows: 20,
  slip: 0.25,
  mostNats: 5,
  smoothing: 0.03,
  spread: 0.2,
};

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
  const rows = outline.y.length;
  const anchors = pins.map((pin): Anchor => {
    const [above, below] = rowsAround(outline, pin.y);
    return { above, below, offset: pin.x - columnAt(outline, pin.y) };
  });
  const likely = evidence
    ? smooth(likelyOffsets(outline, evidence, anchors, tuning), tuning.smoothing * rows)
    : outline.y.map(() => 0);
  const offsets = throughAnchors(likely, anchors, tuning.spread * rows);
  return withOneTip({ ...outline, x: outline.x.map((x, row) => x + offsets[row]) }, pins);
}

function likelyOffsets(
  outline: Outline,
  evidence: RowEvidence,
  anchors: Anchor[],
  tuning: ChainTuning,
): number[] {
  const { firstX, stepX } = evidence;
  const line = outline.x.map((x) => (x - firstX) / stepX);
  const observations = anchors.map(({ above, offset }) => ({ row: above, offset: offset / stepX }));
  return solveChain(evidence, line, observations, tuning).map((offset) => offset * stepX);
}

/** A first-order chain leaves a corner at each pin; a muscle has none. */
function smooth(values: number[], reach: number): number[] {
  const half = Math.floor(reach);
  const weights = Array.from({ length: 2 * half + 1 }, (_, i) => falloff(i - half, half + 1));
  const total = sum(weights);
  const at = (row: number): number => values[clamp(row, 0, values.length - 1)];
  return values.map((_, row) => sum(weights.map((weight, i) => weight * at(row + i - half))) / total);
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

/** The muscle's least depth for each pixel above its lowest pin. */
const LEAST_TAPER = 0.02;

/** The muscle reaches down to its lowest pin, and does not come back once it has met the chest wall below that. */
function withOneTip(outline: Outline, pins: Point[]): Outline {
  const lowest = pins[pins.length - 1];
  const pinned = new Set(pins.flatMap((pin) => rowsAround(outline, pin.y)));
  let ended = isTip(outline, lowest);
  const x = outline.x.map((column, row) => {
    if (pinned.has(row)) return column;
    const depth = depthOf(outline, column);
    const aboveLowest = lowest.y - outline.y[row];
    if (aboveLowest > 0) return columnAtDepth(outline, Math.max(depth, aboveLowest * LEAST_TAPER));
    ended ||= depth <= 0;
    return ended ? columnAtDepth(outline, Math.min(depth, 0)) : column;
  });
  return { ...outline, x };
}
