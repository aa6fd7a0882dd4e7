import { beforeAll, describe, expect, it } from 'vitest';
import { Alternatives, type FirstLine } from '#engine/inference/alternatives.ts';
import { decodeModel } from '#engine/model/model-file.ts';
import type { Crop } from '#shared/anatomy/framed-crop.ts';
import { mean, range } from '#shared/statistics.ts';
import { useTensorflow } from '#test/support/tensorflow.ts';
import { readModelFile } from '#workstation/models/model-files.ts';

const ROWS = 96;
const depthAt = (height: number) => 0.4 - 0.8 * height;
const heights = range(0, ROWS).map((row) => (row + 0.5) / ROWS);

/** A bright wedge of muscle on tissue. */
const crop: Crop = {
  width: 256,
  height: 384,
  values: new Uint16Array(256 * 384).map((_, i) =>
    (i % 256) / 256 < depthAt(i / 256 / 384) ? 42_000 : 22_000,
  ),
};

const lineWith = (halfWidthAt: (height: number) => number): FirstLine => ({
  depths: heights.map(depthAt),
  halfWidths: heights.map(halfWidthAt),
});
const even = lineWith(() => 0.04);

/** The mean distance between two lines, over a stretch of heights. */
const gap = (a: number[], b: number[], from = 0, to = 0.5) =>
  mean(range(from * ROWS, to * ROWS).map((row) => Math.abs(a[row] - b[row])));

describe.each([
  ['the starter model’s PEP U-Net', true],
  ['a model with none', false],
])('the alternatives of %s', (_, hasPep) => {
  let alternatives: Alternatives;
  beforeAll(async () => {
    await useTensorflow();
    const part = decodeModel((await readModelFile()).bytes).parts.alternatives;
    if (!part) throw new Error('The starter model has no PEP U-Net.');
    alternatives = new Alternatives(hasPep ? part : undefined);
  });

  it('differ from the first line and from each other, and lie on both sides', async () => {
    const lines = [even.depths, ...(await alternatives.offer(8, even, crop))];
    const gaps = lines.flatMap((line, i) => lines.slice(0, i).map((other) => gap(line, other)));
    expect(gaps).toHaveLength(36);
    expect(Math.min(...gaps)).toBeGreaterThan(0.002);
    const areas = lines.map((line) => mean(line.slice(0, ROWS / 2)));
    expect(areas.filter((area) => area > areas[0]).length).toBeGreaterThan(1);
    expect(areas.filter((area) => area < areas[0]).length).toBeGreaterThan(1);
  });

  it('include some that cross the first line, deeper above and shallower below, and the reverse', async () => {
    const lines = await alternatives.offer(8, even, crop);
    const sides = lines.map((line) => [12, 44].map((row) => Math.sign(line[row] - even.depths[row])));
    expect(sides).toEqual(
      expect.arrayContaining([
        [1, -1],
        [-1, 1],
      ]),
    );
  });

  it('vary where the band is wide, and hardly elsewhere', async () => {
    const line = lineWith((height) => (height < 0.25 ? 0.005 : 0.08));
    const lines = await alternatives.offer(8, line, crop);
    const over = (from: number, to: number) => mean(lines.map((each) => gap(each, line.depths, from, to)));
    expect(over(0.375, 0.5)).toBeGreaterThan(5 * over(0, 0.125));
  });

  it('stay smooth and in one piece, even under a ragged band at the pad’s corners', async () => {
    const line = lineWith((height) => (Math.floor(height * ROWS) % 3 ? 0.02 : 0.2));
    const corners = [-3, 3].flatMap((x) => [-3, 3].map((y) => [x, y]));
    for (const depths of await (
      await alternatives.around(line, crop)
    )(corners)) {
      const shown = range(0, ROWS).filter((row) => depths[row] > 0);
      expect(shown).toEqual(range(0, shown.length));
      const bends = shown
        .slice(1, -1)
        .map((row) => Math.abs(depths[row - 1] - 2 * depths[row] + depths[row + 1]));
      expect(Math.max(...bends)).toBeLessThan(0.008);
    }
  });

  it('start from the first line at the centre of the plane, and move without a jump', async () => {
    const linesAt = await alternatives.around(even, crop);
    const [centre, near, far] = await linesAt([0, 0.05, 2].map((x) => [x, x]));
    expect(gap(centre, even.depths)).toBeLessThan(1e-6);
    expect(gap(near, centre)).toBeLessThan(0.15 * gap(far, centre));
  });
});
