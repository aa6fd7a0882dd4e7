import { type Frame, xAt } from '#shared/anatomy/frame.ts';
import { NATS_PER_COST, type RowEvidence } from '#shared/contract/prediction.ts';
import { argmax, range } from '#shared/statistics.ts';
import { columnAtDepth, depthAtColumn, WHOLE_VIEW, widthOfColumn } from '../grid/view.ts';
import type { Grid } from '../model/boundary-part.ts';
import type { Reading } from './boundary-reader.ts';

function rowsOf({ logH, heights }: Reading): Float32Array[] {
  const columns = logH.length / heights.length;
  return heights.map((_, row) => logH.subarray(row * columns, (row + 1) * columns));
}

/** Pins are solved on even columns, this many to the breast's depth, whatever the network's grid. */
const EVEN_COLUMNS = 128;

export function evidenceOf(reading: Reading, grid: Grid, frame: Frame): RowEvidence {
  const behind = Math.round(-depthAtColumn(grid, WHOLE_VIEW, 0, -0.5) * EVEN_COLUMNS);
  const depths = range(-behind, EVEN_COLUMNS).map((column) => (column + 0.5) / EVEN_COLUMNS);
  const places = depths.map((depth) => columnAtDepth(grid, WHOLE_VIEW, 0, depth));
  // A wide column gathers more probability than a narrow one at the same density.
  const logWidths = places.map((column) => Math.log(widthOfColumn(grid, WHOLE_VIEW, 0, column)));
  const costs = new Uint8Array(reading.heights.length * depths.length);
  rowsOf(reading).forEach((logs, row) => {
    const even = places.map((column, i) => {
      const [before, after] = [logs[Math.floor(column)], logs[Math.ceil(column)]];
      return before + (column % 1) * (after - before) - logWidths[i];
    });
    const peak = even[argmax(even)];
    even.forEach(
      (log, i) => (costs[row * even.length + i] = Math.min(255, (peak - log) / NATS_PER_COST + 0.5)),
    );
  });
  return { columns: depths.length, firstX: xAt(frame, depths[0]), stepX: frame.reach / EVEN_COLUMNS, costs };
}

/** A second peak counts when it has a fifth of the first's probability, with a dip to half its own between them. */
const [RIVAL_NATS, DIP_NATS] = [Math.log(5), Math.log(2)];
const FEWEST_RIVAL_ROWS = 4;

function hasRival(logs: Float32Array): boolean {
  const peak = argmax(logs);
  return [-1, 1].some((step) => {
    for (let column = peak, dip = Infinity; column >= 0 && column < logs.length; column += step) {
      dip = Math.min(dip, logs[column]);
      if (logs[column] > logs[peak] - RIVAL_NATS && logs[column] > dip + DIP_NATS) return true;
    }
    return false;
  });
}

export function seesTwoEdges(reading: Reading): boolean {
  return (
    rowsOf(reading).filter((logs, row) => reading.depths[row] > 0 && hasRival(logs)).length >=
    FEWEST_RIVAL_ROWS
  );
}
