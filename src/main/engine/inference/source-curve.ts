import { type Frame, xAt, yAt } from '#shared/anatomy/frame.ts';

const toHundredths = (value: number): number => Math.round(100 * value) / 100;

/** Rows from the very top of the frame, where a network's first row lies half a step below it. */
export function sourceRows(frame: Frame, count: number): number[] {
  return Array.from({ length: count }, (_, row) => yAt(frame, row / count));
}

/** Depths at the centres of a network's rows, to columns at `sourceRows`. */
export function sourceColumns(frame: Frame, depths: number[]): number[] {
  const above = [2 * depths[0] - depths[1], ...depths];
  return depths.map((depth, row) => toHundredths(xAt(frame, (above[row] + depth) / 2)));
}

/** A piece with less than this share of the largest one's area is a speck. */
const SPECK = 0.1;

/** A muscle is one piece, the highest: wherever else the line strays in front of the chest wall, it is put back on it. */
export function inOnePiece(depths: number[]): number[] {
  let area = 0;
  const areas = depths.map((depth) => (area = depth > 0 ? area + depth : 0));
  const speck = SPECK * Math.max(...areas);
  const last = areas.findIndex((each, row) => each > speck && !areas[row + 1]);
  const first = areas.findLastIndex((each, row) => row < last && each === 0) + 1;
  return depths.map((depth, row) => (row >= first && row <= last ? depth : Math.min(0, depth)));
}
