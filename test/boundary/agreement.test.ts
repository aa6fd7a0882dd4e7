import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareOutlines } from '#shared/boundary/agreement.ts';
import { consensus } from '#shared/boundary/consensus.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { depthAt } from '#shared/boundary/curve.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { Outline } from '#shared/contract/outline.ts';
import { mean, median, range } from '#shared/statistics.ts';
import {
  areaOf,
  bandAround,
  diceOf,
  leftMuscles,
  mirrorOutline,
  NO_MUSCLE,
  SIZE,
  wedge,
} from './outlines.ts';

const inPixels = { size: SIZE, spacing: null };

describe('compareOutlines', () => {
  it('agrees with counting the pixels of the two masks', async () => {
    await fc.assert(
      fc.property(leftMuscles(), leftMuscles(), (a, b) => {
        const masks = [a, b].map((outline) => outlineToMask(outline, SIZE));
        const widthsAt = (row: number) =>
          masks.map((mask) =>
            areaOf({ ...mask, pixels: mask.pixels.subarray(row * SIZE.width, (row + 1) * SIZE.width) }),
          );
        const gaps = range(0, SIZE.height)
          .map(widthsAt)
          .filter(([p, q]) => p + q > 0)
          .map(([p, q]) => p - q);

        const { dice, error, bias } = compareOutlines(mirrorOutline(a), mirrorOutline(b), inPixels);
        expect(dice).toBeCloseTo(diceOf(masks[0], masks[1]), 2);
        expect(error).toBeCloseTo(mean(gaps.map(Math.abs)), 0);
        expect(bias).toBeCloseTo(mean(gaps), 0);
      }),
      { numRuns: 40 },
    );
  });

  it('measures across the columns, in millimetres where it can', () => {
    const [wide, narrow] = [60, 50].map((x) => ({ ...NO_MUSCLE, y: [0, 100], x: [x, x] }));
    expect(compareOutlines(narrow, wide, { size: SIZE, spacing: { x: 0.5, y: 9 } })).toEqual({
      unit: 'mm',
      dice: expect.closeTo(10 / 11),
      error: 5,
      bias: -5,
      band: null,
    });
  });

  it('finds no agreement between muscles on opposite sides', () => {
    const { dice, error } = compareOutlines(wedge(100, 200), mirrorOutline(wedge(100, 200)), inPixels);
    expect(dice).toBe(0);
    expect(error).toBeGreaterThan(50);
  });

  it('takes two findings of no muscle to agree, and one to disagree', () => {
    expect(compareOutlines(NO_MUSCLE, NO_MUSCLE, inPixels)).toMatchObject({ dice: 1, error: 0 });
    expect(compareOutlines(NO_MUSCLE, wedge(100, 200), inPixels).dice).toBe(0);
  });

  it("counts the reference's rows whose edge lies in the band", () => {
    // The two edges part by a column every ten rows.
    const outline = wedge(100, 250);
    const { band } = compareOutlines(outline, wedge(100, 200), { ...inPixels, band: bandAround(outline, 5) });
    expect(band).toEqual({ coverage: expect.closeTo(0.25), width: expect.closeTo(10) });
  });
});

describe('consensus', () => {
  const diceWith = (a: Outline, b: Outline) => compareOutlines(a, b, inPixels).dice;

  const tipOf = (outline: Outline) => visibleEdge(outline).at(-1)!.y;

  it('is the median edge at each row, in any order', async () => {
    await fc.assert(
      fc.property(fc.array(leftMuscles(), { minLength: 1, maxLength: 5 }), (outlines) => {
        const agreed = consensus(outlines);
        expect(consensus(outlines.toReversed())).toEqual(agreed);
        const firstTip = Math.min(...outlines.map(tipOf));
        for (const row of range(0, firstTip / 10).map((i) => 10 * i)) {
          expect(depthAt(agreed, row)).toBeCloseTo(median(outlines.map((each) => depthAt(each, row))), 0);
        }
      }),
    );
  });

  it('ends between two readers’ tips, and at the middle one of three', () => {
    expect(tipOf(consensus([wedge(100, 200), wedge(150, 300)]))).toBeCloseTo(250, 0);
    expect(tipOf(consensus([wedge(100, 200), wedge(100, 380), wedge(100, 240)]))).toBeCloseTo(240, 0);
  });

  it('outvotes a reader who drew on the wrong side, or drew nothing', () => {
    const muscle = mirrorOutline(wedge(100, 200));
    expect(diceWith(consensus([wedge(100, 200), muscle, muscle]), muscle)).toBeGreaterThan(0.999);
    expect(diceWith(consensus([NO_MUSCLE, muscle, muscle]), muscle)).toBeGreaterThan(0.999);
  });

  it('is no muscle when most saw none', () => {
    expect(consensus([wedge(100, 200), NO_MUSCLE, NO_MUSCLE]).y).toEqual([]);
    expect(consensus([NO_MUSCLE]).y).toEqual([]);
  });

  it('has no notch where one reader started lower', () => {
    const agreed = consensus([wedge(100, 200), { ...NO_MUSCLE, y: [8, 200], x: [96, 0] }]);
    expect(agreed.x[0]).toBeGreaterThan(95);
  });
});
