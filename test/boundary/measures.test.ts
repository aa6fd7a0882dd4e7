import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { measure } from '#shared/boundary/measures.ts';
import { bandAround, mirrorOutline, muscles, NO_MUSCLE, SIZE, wedge } from './outlines.ts';

const SHAPE = ['angle', 'length', 'width', 'area', 'convexity'] as const;
const spacing = { x: 0.5, y: 0.5 };
const near = (value: number) => expect.closeTo(value, 6);
const valuesOf = (...args: Parameters<typeof measure>) => SHAPE.map((key) => measure(...args)![key].value);
const degrees = (opposite: number, adjacent: number) => (Math.atan(opposite / adjacent) * 180) / Math.PI;

describe('measure', () => {
  it('measures a straight muscle from the chest wall, in millimetres', () => {
    expect(valuesOf(wedge(150, 202, 30), { spacing })).toEqual(
      [degrees(150, 202), 101, 75, 3787.5, 0].map(near),
    );
    expect(measure(wedge(150, 202), { spacing })).toMatchObject({ unit: 'mm', area: { interval: null } });
  });

  it('keeps to pixels when there is no spacing', () => {
    expect(measure(wedge(150, 200), { spacing: null })).toMatchObject({
      unit: 'px',
      length: { value: near(200) },
    });
  });

  it('takes columns and rows at their own spacings', () => {
    expect(valuesOf(wedge(100, 200), { spacing: { x: 0.2, y: 0.1 } })).toEqual(
      [45, 20, 20, 200, 0].map(near),
    );
  });

  it.each([10, -10])('signs a bulge of %i columns, at a right angle to the chord', (bulge) => {
    expect(measure(wedge(150, 200, 0, bulge), { spacing: null })!.convexity.value).toBeCloseTo(0.8 * bulge);
  });

  it('has nothing to measure without a muscle', () => {
    expect(measure(NO_MUSCLE, { spacing })).toBeNull();
    expect(measure({ ...NO_MUSCLE, y: [0, 100], x: [0, -20] }, { spacing })).toBeNull();
  });

  it('measures a mirrored image alike', async () => {
    await fc.assert(
      fc.property(muscles, (outline) => {
        const nipple = { x: outline.chestWallX + (outline.chestWall === 'left' ? 120 : -120), y: 250 };
        const [a, b] = [
          measure(outline, { spacing, nipple })!,
          measure(mirrorOutline(outline), { spacing, nipple: { ...nipple, x: SIZE.width - nipple.x } })!,
        ];
        for (const key of SHAPE) expect(b[key].value).toBeCloseTo(a[key].value, 6);
        expect(b.nippleLine!.to.x).toBeCloseTo(SIZE.width - a.nippleLine!.to.x, 6);
        expect(b.adequacy[1].distance.value).toBeCloseTo(a.adequacy[1].distance.value, 6);
      }),
    );
  });
});

describe('intervals', () => {
  it("reach the band's two edges", () => {
    const outline = wedge(100, 200);
    const { width, length, area } = measure(outline, { spacing: null, band: bandAround(outline, 10) })!;
    expect(width.interval).toEqual([90, 110].map(near));
    expect(length.interval).toEqual([180, 220].map(near));
    expect(area.interval).toEqual([8100, 12_100].map(near));
  });

  it('hold the value, and widen with the band', async () => {
    await fc.assert(
      fc.property(muscles, (outline) => {
        const [narrow, wide] = [2, 8].map((half) =>
          measure(outline, { spacing, band: bandAround(outline, half) })!,
        );
        for (const key of SHAPE) {
          const [[least, most], [wideLeast, wideMost]] = [narrow[key].interval!, wide[key].interval!];
          expect(least <= narrow[key].value && narrow[key].value <= most).toBe(true);
          expect(wideMost - wideLeast).toBeGreaterThan(most - least);
        }
      }),
    );
  });

  it('start at nothing when the band allows no muscle', () => {
    const outline = wedge(10, 300);
    const measures = measure(outline, { spacing, band: bandAround(outline, 12), nipple: { x: 200, y: 5 } })!;
    expect(measures.area.interval![0]).toBe(0);
    expect(measures.adequacy[0].verdict).toBe('uncertain');
  });
});

describe('the posterior nipple line', () => {
  // A 3-4-5 triangle: the line leaves the nipple along (-0.8, -0.6).
  const outline = wedge(150, 200);
  const verdictsAt = (
    nipple: { x: number; y: number },
    band = null as ReturnType<typeof bandAround> | null,
  ) => measure(outline, { spacing, nipple, band })!.adequacy.map(({ verdict }) => verdict);

  it('meets the muscle at a right angle', () => {
    const { nippleLine, adequacy } = measure(outline, { spacing, nipple: { x: 155, y: 160 } })!;
    expect(nippleLine).toMatchObject({ to: { x: near(75), y: near(100) }, length: { value: near(50) } });
    expect(adequacy.map(({ distance }) => distance.value)).toEqual([20, 62.5, 62.5].map(near));
  });

  it('ends on the chest wall when it passes below the muscle', () => {
    const { nippleLine } = measure(outline, { spacing, nipple: { x: 160, y: 370 } })!;
    expect(nippleLine).toMatchObject({ to: { x: near(0), y: near(250) }, length: { value: near(100) } });
  });

  it('judges the length of the muscle by each named rule', () => {
    expect(verdictsAt({ x: 160, y: 190 })).toEqual(['met', 'met', 'met']);
    expect(verdictsAt({ x: 160, y: 300 })).toEqual(['not-met', 'met', 'met']);
    expect(verdictsAt({ x: 160, y: 340 })).toEqual(['not-met', 'not-met', 'met']);
    expect(verdictsAt({ x: 160, y: 350 })).toEqual(['not-met', 'not-met', 'not-met']);
  });

  it('gives no verdict that the band could overturn', () => {
    expect(verdictsAt({ x: 160, y: 195 }, bandAround(outline, 6))).toEqual(['uncertain', 'met', 'met']);
  });

  it('invents no centimetre when there is no spacing', () => {
    const { adequacy } = measure(outline, { spacing: null, nipple: { x: 160, y: 190 } })!;
    expect(adequacy.map(({ rule }) => rule)).toEqual(['nipple-level', 'nipple-line']);
  });
});
