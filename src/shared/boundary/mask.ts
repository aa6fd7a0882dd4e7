import type { ChestWall, Outline } from '../contract/outline.ts';
import type { Picture, Size } from '../picture.ts';
import { clamp, mean, median, range, sum } from '../statistics.ts';
import { depthAt, forwardOf } from './curve.ts';

/** The most points traced along a mask's edge; a taller mask's rows are averaged in groups. */
const TRACED_POINTS = 256;
/** A run this much shorter than its row's longest is a slip of the brush. */
const STRAY_SHARE = 0.25;

/** The columns from `start` up to, but not including, `end`. */
interface Run {
  start: number;
  end: number;
}

/** 255 at each pixel whose centre lies in the muscle. */
export function outlineToMask(outline: Outline, { width, height }: Size): Picture {
  const pixels = new Uint8Array(width * height);
  const column = (x: number): number => clamp(Math.round(x), 0, width);
  const wall = column(outline.chestWallX);
  for (let row = 0; row < height; row++) {
    const edge = column(outline.chestWallX + forwardOf(outline) * depthAt(outline, row + 0.5));
    pixels.fill(255, row * width + Math.min(wall, edge), row * width + Math.max(wall, edge));
  }
  return { width, height, pixels };
}

/** Traces a mask from its top to its tip on the chest wall, ignoring specks and holes. */
export function maskToOutline(mask: Picture): Outline {
  const { top, runs } = largestBlock(range(0, mask.height).map((row) => muscleInRow(mask, row)));
  if (runs.length === 0) return { chestWall: 'left', chestWallX: 0, y: [], x: [] };

  const [starts, ends] = [runs.map((run) => run.start), runs.map((run) => run.end)];
  const chestWall = straighterSide(starts, ends, mask.width);
  const [wall, edge] = chestWall === 'left' ? [starts, ends] : [ends, starts];
  const chestWallX = median(wall);

  const step = Math.ceil(runs.length / TRACED_POINTS);
  const [y, x] = [[top], [edge[0]]];
  for (let first = 0; first < runs.length; first += step) {
    const group = edge.slice(first, first + step);
    y.push(top + first + group.length / 2);
    x.push(mean(group));
  }
  if (step > 1 && y.at(-1)! < top + runs.length - 0.5) {
    y.push(top + runs.length - 0.5);
    x.push(edge.at(-1)!);
  }
  return { chestWall, chestWallX, y: [...y, top + runs.length], x: [...x, chestWallX] };
}

function lengthOf(run: Run): number {
  return run.end - run.start;
}

function muscleInRow({ pixels, width }: Picture, row: number): Run | null {
  const line = pixels.subarray(row * width, (row + 1) * width);
  const runs: Run[] = [];
  let longest = 0;
  for (let start = line.indexOf(255); start >= 0;) {
    const gap = line.indexOf(0, start);
    const end = gap < 0 ? width : gap;
    runs.push({ start, end });
    longest = Math.max(longest, end - start);
    start = line.indexOf(255, end);
  }
  const kept = runs.filter((run) => lengthOf(run) >= STRAY_SHARE * longest);
  return kept.length > 0 ? { start: kept[0].start, end: kept.at(-1)!.end } : null;
}

/** Of the stretches of consecutive rows with muscle, the one with the most. */
function largestBlock(rows: (Run | null)[]): { top: number; runs: Run[] } {
  let best = { top: 0, runs: [] as Run[], area: 0 };
  let block = { top: 0, runs: [] as Run[], area: 0 };
  rows.forEach((run, row) => {
    if (!run) {
      block = { top: row + 1, runs: [], area: 0 };
      return;
    }
    block.runs.push(run);
    block.area += lengthOf(run);
    if (block.area > best.area) best = block;
  });
  return best;
}

/** The chest wall is the mask's upright side, which on film need not be the one nearer to the image's edge. */
function straighterSide(starts: number[], ends: number[], width: number): ChestWall {
  const wander = (columns: number[]): number => {
    const middle = median(columns);
    return sum(columns.map((column) => Math.abs(column - middle)));
  };
  const [left, right] = [median(starts), width - median(ends)];
  const leftIsWorseBy = Math.min(left, right) === 0 ? left - right : wander(starts) - wander(ends);
  return (leftIsWorseBy || left - right) <= 0 ? 'left' : 'right';
}
