import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { edgeOf } from '#engine/grid/edge.ts';
import { columnAtDepth, depthAtColumn, edgeColumns, inputOf, render, WHOLE_VIEW } from '#engine/grid/view.ts';
import { evidenceOf } from '#engine/inference/evidence.ts';
import { inOnePiece, sourceColumns, sourceRows } from '#engine/inference/source-curve.ts';
import { randomBentView } from '#engine/training/augment/positioning.ts';
import { holdOut } from '#engine/training/hold-out.ts';
import { Random } from '#engine/training/random.ts';
import { depthOf, frameOf, heightOf, xAt, yAt } from '#shared/anatomy/frame.ts';
import { cropBreast } from '#shared/anatomy/framed-crop.ts';
import { columnAt } from '#shared/boundary/curve.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import { NATS_PER_COST } from '#shared/contract/prediction.ts';
import { range } from '#shared/statistics.ts';

const grid = { rows: 96, columns: 128, padding: 32, contrast: false, position: false, crowding: 0 };
const crowded = { ...grid, crowding: 0.45 };
const size = { width: 500, height: 700 };
const box = { left: 40, top: 30, right: 440, bottom: 650 };
const everywhere = { width: 1, height: 1, pixels: Uint8Array.of(255) };
const side = fc.constantFrom('left', 'right');

/** A straight edge from half the breast's depth at the top to the chest wall half way down. */
function triangle(chestWall) {
  const frame = frameOf({ chestWall, box });
  const outline = { chestWall, chestWallX: frame.chestWallX, x: [240, frame.chestWallX], y: [30, 340] };
  return {
    frame,
    outline,
    crop: cropBreast({ ...outlineToMask(outline, size), source: size }, frame, everywhere),
  };
}

describe('the frame', () => {
  it('is undone by its inverse', async () => {
    await fc.assert(
      fc.property(side, fc.integer({ min: -500, max: 5000 }), (chestWall, value) => {
        const frame = frameOf({ chestWall, box });
        expect(xAt(frame, depthOf(frame, value))).toBeCloseTo(value, 8);
        expect(yAt(frame, heightOf(frame, value))).toBeCloseTo(value, 8);
      }),
    );
  });

  it('shows a breast alike whichever way it faces', () => {
    const [left, right] = [triangle('left').crop.values, triangle('right').crop.values];
    expect(left.filter((value, i) => Math.abs(value - right[i]) > 2000).length).toBeLessThan(
      left.length / 500,
    );
  });

  it('brings a label back to where it was in the source', () => {
    const { frame, outline } = triangle('right');
    const columns = edgeColumns(edgeOf(outline, frame), grid, WHOLE_VIEW, 96);
    const x = sourceColumns(
      frame,
      Array.from(columns, (column) => (column + 0.5 - 32) / 128),
    );
    sourceRows(frame, 96)
      .slice(0, 48)
      .forEach((y, row) => expect(x[row]).toBeCloseTo(columnAt(outline, y), 1));
  });
});

describe('a label', () => {
  it('goes on in a straight line into the padding, and stops at its end', () => {
    const { frame, outline } = triangle('left');
    const columns = edgeColumns(edgeOf(outline, frame), grid, WHOLE_VIEW, 96);
    expect(columns[60]).toBeCloseTo(31.5 + 128 * (0.5 - 60.5 / 96), 3);
    expect(columns[95]).toBe(0);
  });

  it('stays on the picture’s edge under any augmented view', async () => {
    await fc.assert(
      fc.property(side, fc.nat(), fc.constantFrom(grid, crowded), (chestWall, seed, grid) => {
        const { frame, outline, crop } = triangle(chestWall);
        const edge = edgeOf(outline, frame);
        const view = randomBentView(edge, new Random(seed));
        const { values } = render(crop, grid, view);
        edgeColumns(edge, grid, view, 96).forEach((column, row) => {
          const muscle = values.subarray(row * 128, (row + 1) * 128).filter((value) => value > 0.55).length;
          expect(Math.abs(muscle - Math.max(0, column - 31.5))).toBeLessThan(1.2);
        });
      }),
      { numRuns: 20 },
    );
  });
});

describe('a grid crowded at the chest wall', () => {
  it('finds each column again from its depth', async () => {
    const edge = { x: [0.4, 0], y: [0, 0.5] };
    await fc.assert(
      fc.property(fc.nat(), fc.nat(159), fc.nat(100), (seed, column, percent) => {
        const [view, down] = [randomBentView(edge, new Random(seed)), percent / 100];
        const depth = depthAtColumn(crowded, view, down, column);
        expect(columnAtDepth(crowded, view, down, depth)).toBeCloseTo(column, 6);
      }),
    );
  });

  it('gives pins the same density on even columns', () => {
    const density = (depth) => Math.exp(-Math.abs(depth - 0.3) / 0.05);
    const depthAt = (column) => depthAtColumn(crowded, WHOLE_VIEW, 0, column);
    const logH = Float32Array.from(range(0, 160), (column) =>
      Math.log(density(depthAt(column)) * (depthAt(column + 0.5) - depthAt(column - 0.5))),
    );
    const { frame } = triangle('right');
    const { firstX, stepX, costs } = evidenceOf({ logH, heights: [0.5] }, crowded, frame);
    costs.forEach((cost, column) => {
      const expected = -Math.log(density(depthOf(frame, firstX + column * stepX)));
      expect(Math.abs(cost * NATS_PER_COST - expected)).toBeLessThan(0.2);
    });
    expect(costs.length).toBeGreaterThan(128);
  });
});

it('pads the chest wall’s side by repeating its column', () => {
  const plane = { width: 2, height: 1, values: Float32Array.of(1, 0) };
  expect([...inputOf([plane], { ...grid, rows: 1, columns: 2, padding: 2 }).values]).toEqual([1, 1, 1, -1]);
});

it('keeps only the highest piece of muscle that is more than a speck', () => {
  expect(inOnePiece([0.01, -0.1, 0.1, -0.1, 0.2, 0.2])).toEqual([0, -0.1, 0.1, -0.1, 0, 0]);
  expect(inOnePiece([0.3, 0.2, -0.1, 0.05, -0.2])).toEqual([0.3, 0.2, -0.1, 0, -0.2]);
});

it('never holds out part of a patient', async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(20), { maxLength: 80 }), fc.nat(), (patients, seed) => {
      const examples = patients.map((patient) => ({ patient: String(patient) }));
      const { kept, held } = holdOut(examples, { share: 0.25, most: 100, seed });
      expect(kept.length + held.length).toBe(examples.length);
      expect(held.filter(({ patient }) => kept.some((each) => each.patient === patient))).toEqual([]);
    }),
  );
});
