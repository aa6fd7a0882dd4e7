import { describe, expect, it } from 'vitest';
import { bandDoubt, refinedSpreads } from '#engine/inference/band.ts';
import { sharpnessOf, stepsAcross } from '#engine/inference/clarity.ts';
import { calibrate } from '#engine/training/calibrate.ts';
import { Random } from '#engine/training/random.ts';
import { CROP_WHITE } from '#shared/anatomy/framed-crop.ts';
import { mean, range } from '#shared/statistics.ts';

const ROWS = 96;
const heights = range(0, ROWS).map((row) => (row + 0.5) / ROWS);
const each = (value) => heights.map(() => value);

function cropOf(levelAt) {
  const [width, height] = [256, 384];
  const values = new Uint16Array(width * height).map(
    (_, i) => CROP_WHITE * levelAt(((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height),
  );
  return { width, height, values };
}

describe('clarity', () => {
  it('measures the step across a slanted edge, and none beside it', () => {
    const edgeAt = (height) => 0.6 - 0.4 * height;
    const crop = cropOf((depth, height) => (depth < edgeAt(height) ? 0.8 : 0.5));
    const line = heights.map(edgeAt);
    expect(mean(stepsAcross(crop, line))).toBeCloseTo(0.3, 2);
    const beside = line.map((depth) => depth + 0.05);
    expect(mean(stepsAcross(crop, beside))).toBeCloseTo(0, 6);
  });

  it('finds fine texture sharper than coarse, whatever its contrast', () => {
    const waves = (pixels, contrast) =>
      sharpnessOf(cropOf((depth) => 0.5 + contrast * Math.sin((2 * Math.PI * 256 * depth) / pixels)));
    expect(waves(5, 0.1)).toBeGreaterThan(5 * waves(20, 0.1));
    expect(waves(5, 0.3)).toBeCloseTo(waves(5, 0.1), 2);
  });
});

describe('the band', () => {
  const signs = { variances: each(1e-4), disagreements: each(4e-6), steps: each(0.05), sharpness: 0.27 };
  const spread = (change) => mean(refinedSpreads({ ...signs, ...change }));

  it.each([
    ['a diffuse heatmap', { variances: each(1e-3) }],
    ['looks that disagree', { disagreements: each(1e-3) }],
    ['a faint edge', { steps: each(-0.01) }],
    ['a soft picture', { sharpness: 0.09 }],
  ])('widens for %s', (_, change) => {
    expect(spread(change)).toBeGreaterThan(1.5 * spread({}));
  });

  it('is not narrowed by noise', () => {
    expect(spread({ sharpness: 0.8 })).toBe(spread({}));
  });

  it('is wide for a thin muscle where it is not for a broad one', () => {
    expect(bandDoubt(each(0.03), each(0.02))).toBeGreaterThan(1);
    expect(bandDoubt(each(0.3), each(0.02))).toBeLessThan(1);
  });

  it('is calibrated to 1.96 spreads when the errors are Gaussian', () => {
    const random = new Random(1);
    const readings = range(0, 100).map(() => {
      const spreads = heights.map(() => random.uniform(0.005, 0.03));
      return { heights, spreads, depths: spreads.map((own) => 0.3 + own * random.normal()) };
    });
    const labels = readings.map(() => ({ x: [0.3, 0.3], y: [0, 1] }));
    expect(calibrate(readings, labels).bandScale).toBeCloseTo(1.96, 1);
  });

  it('is not set by one disaster among a few images, but is by as large a share of many', () => {
    const random = new Random(1);
    const scaleOf = (images) => {
      const readings = range(0, images).map((i) => ({
        heights,
        spreads: each(0.01),
        depths: heights.map(() => 0.3 + (i % 15 === 0 ? 0.2 : 0.01 * random.normal())),
      }));
      const labels = readings.map(() => ({ x: [0.3, 0.3], y: [0, 1] }));
      return calibrate(readings, labels, { refined: true }).bandScale;
    };
    expect(scaleOf(15)).toBeLessThan(4.5);
    expect(scaleOf(600)).toBeGreaterThan(16);
  });
});
