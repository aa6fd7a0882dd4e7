import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { columnAt, depthAt } from '#shared/boundary/curve.ts';
import { blankOutline } from '#shared/boundary/edits/rows.ts';
import { measure } from '#shared/boundary/measures.ts';
import { bandAround } from '#shared/boundary/pins/band.ts';
import { addPin } from '#shared/boundary/pins/place.ts';
import { drawThroughPins, solvePins } from '#shared/boundary/pins/solve.ts';
import { NATS_PER_COST } from '#shared/contract/prediction.ts';
import { range } from '#shared/statistics.ts';

const [ROWS, COLUMNS, STEP, WIDTH] = [128, 160, 8, 1024];
const y = range(0, ROWS).map((row) => (row + 0.5) * STEP);
const firstEdge = (row) => 300 - 0.4 * row;
const secondEdge = (row) => firstEdge(row) + 90;

/** A proposal along the first edge. Each edge is a sharp peak, some nats below the best. */
function proposal(edges = [[firstEdge, 0]], chestWall = 'left') {
  const side = (x) => (chestWall === 'left' ? x : WIDTH - x);
  const firstX = -31.5 * STEP;
  const costs = Uint8Array.from({ length: ROWS * COLUMNS }, (_, i) => {
    const [row, x] = [y[Math.floor(i / COLUMNS)], firstX + (i % COLUMNS) * STEP];
    const nats = Math.min(...edges.map(([edge, behind]) => behind + Math.abs(x - edge(row)) / 5));
    return Math.min(255, Math.round(nats / NATS_PER_COST));
  });
  const line = (offset) => y.map((row) => side(firstEdge(row) + offset));
  return {
    outline: { chestWall, chestWallX: side(0), y, x: line(0), bandNear: line(-15), bandFar: line(15) },
    evidence: { columns: COLUMNS, firstX: side(firstX), stepX: side(STEP) - side(0), costs },
  };
}

const pinsOf = (outline, clicks) => clicks.reduce((pins, click) => addPin(outline, pins, click), []);
const coordinate = fc.integer({ min: -1000, max: 11_000 }).map((tenths) => tenths / 10);
const clicks = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 1, maxLength: 8 });
const [left, right] = [proposal(), proposal(undefined, 'right')];

describe('pins', () => {
  it('always win, wherever they are, with evidence or without', async () => {
    await fc.assert(
      fc.property(clicks, fc.constantFrom(left.evidence, null), (points, evidence) => {
        const pins = pinsOf(left.outline, points);
        const solved = solvePins(left.outline, evidence, pins);
        expect(solved.x.every(Number.isFinite)).toBe(true);
        for (const pin of pins) expect(columnAt(solved, pin.y)).toBeCloseTo(pin.x, 6);
      }),
    );
  });

  it('give the mirrored outline on a mirrored image', async () => {
    await fc.assert(
      fc.property(clicks, (points) => {
        const mirrored = points.map((point) => ({ ...point, x: WIDTH - point.x }));
        const a = solvePins(left.outline, left.evidence, pinsOf(left.outline, points));
        const b = solvePins(right.outline, right.evidence, pinsOf(right.outline, mirrored));
        expect(Math.max(...a.x.map((x, row) => Math.abs(WIDTH - x - b.x[row])))).toBeLessThan(1e-3);
      }),
    );
  });

  it('move the whole line onto the other edge with one click', () => {
    const { outline, evidence } = proposal([
      [firstEdge, 0],
      [secondEdge, 0.3],
    ]);
    const pins = [{ x: secondEdge(350), y: 350 }];
    const missed = (solved, row) => Math.abs(columnAt(solved, row) - secondEdge(row));
    for (const row of [50, 200, 500, 650])
      expect(missed(solvePins(outline, evidence, pins), row)).toBeLessThan(20);
    expect(missed(solvePins(outline, null, pins), 50)).toBeGreaterThan(75);
  });

  it('leave a line that they confirm where it is', () => {
    const solved = solvePins(left.outline, left.evidence, [{ x: firstEdge(300), y: 300 }]);
    expect(Math.max(...solved.x.map((x, row) => Math.abs(x - left.outline.x[row])))).toBeLessThan(1);
  });

  it('end the muscle at a pin on the chest wall, above or below the proposed tip', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 100, max: 1000 }), (tip) => {
        const solved = solvePins(left.outline, left.evidence, pinsOf(left.outline, [{ x: -5, y: tip }]));
        const wrong = y.filter((row) => Math.abs(row - tip) > STEP && depthAt(solved, row) > 0 !== row < tip);
        expect(wrong).toEqual([]);
      }),
    );
  });

  it('end the muscle just below a pin that is nearly on the chest wall', () => {
    const solved = solvePins(left.outline, left.evidence, [{ x: 6, y: 400 }]);
    expect(depthAt(solved, 400)).toBeCloseTo(6, 1);
    expect(y.filter((row) => row > 400 + 2 * STEP && depthAt(solved, row) > 0)).toEqual([]);
  });

  it('make no lobe when two close ones disagree', () => {
    const pins = [
      { x: firstEdge(300) - 10, y: 300 },
      { x: firstEdge(320) + 10, y: 320 },
    ];
    const { x } = solvePins(left.outline, left.evidence, pins);
    expect(Math.max(...x.map((column, row) => Math.abs(column - left.outline.x[row])))).toBeLessThan(20);
  });

  it('draw a smooth curve where there was none', () => {
    const arc = (row) => 300 - row ** 2 / 1200;
    const pins = [0, 200, 400, 580].map((row) => ({ x: arc(row), y: row }));
    const drawn = drawThroughPins(blankOutline(left.outline, 1024), pins);
    // Straight lines between these pins would miss by 5 to 8.
    for (const row of [150, 300, 450]) expect(Math.abs(columnAt(drawn, row) - arc(row))).toBeLessThan(4);
    expect(depthAt(drawn, 700)).toBe(0);
  });

  it('replace a pin on the same rows, and a tip above them', () => {
    const points = [
      { x: 200, y: 300 },
      { x: 0, y: 500 },
      { x: 230, y: 303 },
      { x: 40, y: 700 },
    ];
    expect(pinsOf(left.outline, points)).toEqual(points.slice(2));
  });

  it('leave no doubt of the length once the tip is pinned', () => {
    const pins = [{ x: 0, y: 700 }];
    const solved = solvePins(left.outline, left.evidence, pins);
    const band = bandAround(
      { ...left.outline, bandNear: left.outline.x.map((x) => x - 80) },
      solved.x,
      left.outline.x,
      pins,
    );
    const [least, most] = measure(solved, { spacing: null, band }).length.interval;
    expect(most - least).toBeLessThan(STEP);
  });

  it('close the band at a pin and leave it open far away', () => {
    const pins = [{ x: firstEdge(y[30]) + 10, y: y[30] }];
    const { x } = solvePins(left.outline, left.evidence, pins);
    const { bandNear, bandFar } = bandAround(left.outline, x, left.outline.x, pins);
    expect(bandFar[30] - bandNear[30]).toBeLessThan(0.1);
    expect(bandFar[34] - bandNear[34]).toBeLessThan(22);
    expect(bandFar[85] - bandNear[85]).toBeCloseTo(30, 0);
    expect(x.every((column, row) => bandNear[row] <= column && column <= bandFar[row])).toBe(true);
  });
});
