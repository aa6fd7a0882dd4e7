import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { zoomedAt } from '#renderer/viewer/camera.ts';
import { FIT, flipsOf, hang, mappingOf } from '#renderer/viewer/hanging.ts';
import { toScreen, toSource } from '#renderer/viewer/mapping.ts';

const box = { width: 1200, height: 800 };
const image = (facts, wall = null) => ({
  facts: { width: 2000, height: 3000, laterality: null, orientation: null, spacing: null, ...facts },
  wall,
});
const right = image({ laterality: 'R', spacing: { x: 0.1, y: 0.1 } }, { chestWall: 'left', chestWallX: 150 });
const left = image({ laterality: 'L', spacing: { x: 0.05, y: 0.07 } }, { chestWall: 'left', chestWallX: 0 });

describe('hanging', () => {
  it.each([
    ['R', ['P', 'FL'], false, false],
    ['L', ['A', 'FR'], false, false],
    ['R', ['A', 'FL'], true, false],
    ['L', ['P', 'HL'], true, true],
    ['R', ['P', 'L'], false, false],
    ['R', ['P', 'R'], false, true],
    ['R', ['', 'nonsense'], false, false],
    [null, ['A', 'FL'], false, false],
  ])('flips a breast %s stored as %j: across %s, down %s', (laterality, orientation, across, down) => {
    expect(flipsOf(image({ laterality, orientation }))).toEqual({ across, down });
  });

  it('goes by the pixels where they have shown the chest wall', () => {
    expect(flipsOf({ ...right, facts: { ...right.facts, orientation: ['P', 'FL'] } }).across).toBe(true);
  });

  it('puts a pair at one scale with the chest walls meeting, whatever their pixels', () => {
    const [a, b] = hang([right, left], box).map((hanging) => mappingOf(hanging, FIT));
    expect(toScreen(a, { x: 150, y: 0 }).x).toBeCloseTo(600);
    expect(toScreen(a, { x: 1000, y: 0 }).x).toBeLessThan(600);
    expect(toScreen(b, { x: 0, y: 0 }).x).toBeCloseTo(0);
    for (const perMm of [-a.scaleX / 0.1, b.scaleX / 0.05, b.scaleY / 0.07])
      expect(perMm).toBeCloseTo(a.scaleY / 0.1);
  });

  it('zooms about the pointer', async () => {
    const place = fc.record({ x: fc.nat(600), y: fc.nat(800) });
    const steps = fc.array(fc.tuple(place, fc.integer({ min: 1, max: 100 })), { minLength: 1 });
    await fc.assert(
      fc.property(
        fc.constantFrom(...hang([right, left], box), ...hang([right], box)),
        steps,
        (hanging, zooms) => {
          let camera = FIT;
          for (const [at, zoom] of zooms) {
            const before = toSource(mappingOf(hanging, camera), at);
            camera = zoomedAt(hanging, camera, zoom, at);
            const after = toSource(mappingOf(hanging, camera), at);
            expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(1e-6);
          }
        },
      ),
    );
  });
});
