import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { columnAt, depthAt } from '#shared/boundary/curve.ts';
import { outlinePolygon } from '#shared/boundary/edge.ts';
import { maskToOutline, outlineToMask } from '#shared/boundary/mask.ts';
import { outlineSchema } from '#shared/contract/outline.ts';
import { mean, range, sum } from '#shared/statistics.ts';
import { areaOf, diceOf, muscles, NO_MUSCLE, SIZE, wedge } from './outlines.ts';

describe('a curve', () => {
  it('is straight between its points and level past its ends', () => {
    const curve = { y: [10, 20, 40], x: [100, 50, 60] };
    expect([0, 10, 15, 20, 30, 99].map((row) => columnAt(curve, row))).toEqual([100, 100, 75, 50, 55, 60]);
  });

  it('holds no muscle above it, below it or behind the chest wall', () => {
    const outline = { chestWall: 'right' as const, chestWallX: 100, y: [10, 30, 40], x: [80, 120, 90] };
    expect([9, 10, 15, 30, 40, 41].map((row) => depthAt(outline, row))).toEqual([0, 20, 10, 0, 10, 0]);
  });
});

describe('masks', () => {
  it('hold the pixels whose centres are in the muscle', () => {
    const outline = { chestWall: 'left' as const, chestWallX: 1, y: [0, 3], x: [4.2, 1.2] };
    const rows = [...outlineToMask(outline, { width: 5, height: 4 }).pixels].map((level) =>
      level ? '#' : '.',
    );
    expect(rows.join('')).toBe('.###.' + '.##..' + '.#...' + '.....');
  });

  it('come back from their outline, on either side and wherever the chest wall is', async () => {
    await fc.assert(
      fc.property(muscles, (outline) => {
        const mask = outlineToMask(outline, SIZE);
        const traced = maskToOutline(mask);
        expect([traced.chestWall, traced.chestWallX]).toEqual([outline.chestWall, outline.chestWallX]);
        expect(traced.y.every((row, i) => i === 0 || row > traced.y[i - 1])).toBe(true);
        expect(diceOf(outlineToMask(traced, SIZE), mask)).toBeGreaterThan(0.995);
        expect(
          Math.abs(mean(range(1, 90).map((row) => depthAt(traced, row) - depthAt(outline, row)))),
        ).toBeLessThan(0.5);
      }),
      { numRuns: 60 },
    );
  });

  it('are traced past specks and holes', () => {
    const clean = outlineToMask(wedge(100, 300), SIZE);
    const pixels = Uint8Array.from(clean.pixels);
    pixels.fill(255, 50 * 300 + 250, 50 * 300 + 253).fill(255, 380 * 300 + 200, 380 * 300 + 230);
    pixels.fill(0, 60 * 300 + 45, 60 * 300 + 55);
    expect(maskToOutline({ ...SIZE, pixels })).toEqual(maskToOutline(clean));
  });

  it('give an outline of few points however tall they are', () => {
    const size = { width: 200, height: 40_000 };
    const mask = outlineToMask({ ...NO_MUSCLE, y: [0, 39_000], x: [150, 0] }, size);
    const outline = outlineSchema.parse(maskToOutline(mask));
    expect(outline.y.length).toBeLessThan(300);
    expect(diceOf(outlineToMask(outline, size), mask)).toBeGreaterThan(0.995);
  });

  it('are empty for no muscle, and the other way round', () => {
    const mask = outlineToMask(NO_MUSCLE, SIZE);
    expect(areaOf(mask)).toBe(0);
    expect(maskToOutline(mask).y).toEqual([]);
  });

  it('never wrap around when the outline leaves the image', () => {
    const mask = outlineToMask({ ...NO_MUSCLE, chestWallX: -50, y: [-10, 2], x: [900, 900] }, SIZE);
    expect(areaOf(mask)).toBe(2 * SIZE.width);
  });
});

describe('outlinePolygon', () => {
  it('encloses the area of the mask', async () => {
    await fc.assert(
      fc.property(muscles, fc.integer({ min: 80, max: SIZE.height }), (outline, height) => {
        const size = { ...SIZE, height };
        const corners = outlinePolygon(outline, size);
        const twiceArea = sum(corners.map((p, i) => p.x * corners.at(i - 1)!.y - p.y * corners.at(i - 1)!.x));
        expect(Math.abs(twiceArea / 2) / areaOf(outlineToMask(outline, size))).toBeCloseTo(1, 1);
        expect(corners.every(({ y }) => y >= 0 && y <= height)).toBe(true);
      }),
      { numRuns: 40 },
    );
  });

  it('is empty for an outline that lies behind the chest wall', () => {
    expect(outlinePolygon({ ...NO_MUSCLE, y: [0, 100], x: [-5, -20] }, SIZE)).toEqual([]);
  });
});
