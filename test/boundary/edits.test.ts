import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { columnAt, depthAt } from '#shared/boundary/curve.ts';
import { dragTo } from '#shared/boundary/edits/drag.ts';
import { drawFromNothing, redrawStretch, straightEdge } from '#shared/boundary/edits/freehand.ts';
import { blankOutline, continuedDown, withWallAt } from '#shared/boundary/edits/rows.ts';

const blank = blankOutline({ chestWall: 'right', chestWallX: 800 }, 1024);
const line = straightEdge(blank, { x: 500, y: 0 }, 0.5);
const point = fc.record({ x: fc.integer({ min: -50, max: 900 }), y: fc.integer({ min: -50, max: 1100 }) });
const stroke = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

describe('dragging', () => {
  it('brings the line to the pointer and leaves the rows beyond its reach alone', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 0, max: 256 }), fc.integer({ min: 0, max: 800 }), (row, x) => {
        const dragged = dragTo(line, { x, y: line.y[row] }, 100);
        expect(dragged.x[row]).toBeCloseTo(x);
        const far = (_, other) => Math.abs(line.y[other] - line.y[row]) >= 100;
        expect(dragged.x.filter(far)).toEqual(line.x.filter(far));
      }),
    );
  });
});

describe('a freehand stroke', () => {
  it('replaces the rows that it covers, drawn in either direction, and joins the old line without a step', () => {
    const points = stroke([580, 200], [560, 240], [630, 300]);
    const redrawn = redrawStretch(line, points);
    expect(redrawStretch(line, points.toReversed())).toEqual(redrawn);
    for (const { x, y } of points) expect(columnAt(redrawn, y)).toBeCloseTo(x);
    expect(Math.max(...redrawn.x.slice(1).map((x, row) => Math.abs(x - redrawn.x[row])))).toBeLessThan(5);
    for (const y of [0, 80, 420, 1000]) expect(columnAt(redrawn, y)).toBe(columnAt(line, y));
  });

  it('ends the muscle where it reaches the chest wall', () => {
    const redrawn = redrawStretch(line, stroke([600, 200], [805, 300]));
    expect(line.y.filter((y) => y >= 300 && depthAt(redrawn, y) > 0)).toEqual([]);
  });

  it('is continued to the top and to the chest wall when there is no outline', () => {
    const drawn = drawFromNothing(blank, stroke([550, 100], [590, 200], [650, 300]));
    expect([0, 200, 596, 604].map((y) => Math.round(depthAt(drawn, y)))).toEqual([300, 210, 2, 0]);
  });

  it('gives one finite column a row, however it is scribbled', async () => {
    await fc.assert(
      fc.property(fc.array(point, { minLength: 1, maxLength: 20 }), (points) => {
        for (const { x } of [redrawStretch(line, points), drawFromNothing(blank, points)]) {
          expect(x.filter(Number.isFinite)).toHaveLength(line.y.length);
        }
      }),
    );
  });
});

it('continues a traced outline below its tip without adding muscle', () => {
  const traced = { chestWall: 'left', chestWallX: 10, y: [0, 200, 401], x: [200, 120, 10] };
  const continued = continuedDown(traced, 1024);
  expect(continued.y.at(-1)).toBe(1024);
  for (const y of [0, 300, 401, 402, 900]) expect(depthAt(continued, y)).toBe(depthAt(traced, y));
});

it('keeps the edge when the chest wall moves, and ends the muscle on the new wall', () => {
  for (const chestWallX of [750, 830]) {
    const moved = withWallAt(line, chestWallX);
    expect(columnAt(moved, 400)).toBe(columnAt(line, 400));
    expect(depthAt(moved, 0)).toBe(chestWallX - 500);
    expect(depthAt(moved, 700)).toBe(0);
  }
});
