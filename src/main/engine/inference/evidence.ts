import { NATS_PER_COST, type RowEvidence } from '#shared/contract/prediction.ts';
import { argmax } from '#shared/statistics.ts';
import { type Frame, xAt } from '#shared/anatomy/frame.ts';
import { depthAtColumn, WHOLE_VIEW } from '../grid/view.ts';
import type { Grid } from '../model/boundary-part.ts';
import type { Reading } from './boundary-reader.ts';

function rowsOf({ logH, heights }: Reading): Float32Array[] {
  const columns = logH.length / heights.length;
  return heights.map((_, row) => logH.subarray(row * columns, (row + 1) * columns));
}

export function evidenceOf(reading: Reading, grid: Grid, frame: Frame): RowEvidence {
  const columns = grid.padding + grid.columns;
  const costs = new Uint8Array(reading.logH.length);
  rowsOf(reading).forEach((logs, row) => {
    const peak = logs[argmax(logs)];
    logs.forEach(
      (log, column) => (costs[row * columns + column] = Math.min(255, (peak - log) / NATS_PER_COST + 0.5)),
    );
  });
  const firstX = xAt(frame, depthAtColumn(grid, WHOLE_VIEW, 0, 0));
  return { columns, firstX, stepX: frame.reach / grid.columns, costs };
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
