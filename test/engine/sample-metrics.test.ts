import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { maskOver, renderSquare, squared } from '#engine/grid/square.ts';
import { scoreSamples, summariseSamples } from '#engine/metrics/sample-metrics.ts';
import { energyScore } from '#engine/networks/mask-losses.ts';
import { layoutFor } from '#engine/training/mask-layout.ts';
import { range } from '#shared/statistics.ts';
import { disc } from '#test/support/disc-data.ts';
import { useTensorflow } from '#test/support/tensorflow.ts';

const bits = (text: string) => text.split('').map(Number);
const maskOf = (text: string) => ({
  width: text.length,
  height: 1,
  pixels: Uint8Array.from(bits(text), (bit) => 255 * bit),
});
const sure = (text: string) => Float32Array.from(bits(text), (bit) => (bit ? 30 : -30));
const logit = (p: number) => Math.log(p / (1 - p));

describe('scoring samples', () => {
  it('gives IoU and GED as worked by hand, with two empty masks agreeing', () => {
    const score = scoreSamples(['1100', '0000'].map(sure), ['1000', '0000'].map(maskOf));
    // Across: 1/2, 0, 0, 1. Within either pair: 1, 0, 0, 1.
    expect(score).toMatchObject({ iou: 0.375, ged: 0.25, bestIou: 0.75 });
  });

  it('gives a GED of 0 to the readers’ own masks', () => {
    const masks = ['1100', '0110', '0000'];
    expect(scoreSamples(masks.map(sure), masks.map(maskOf)).ged).toBeCloseTo(0, 10);
  });

  it('gives NLL, Brier and ECE of the mean probability as worked by hand', () => {
    const samples = [
      [0.95, 0.2],
      [0.55, 0.3],
    ].map((chances) => Float32Array.from(chances, logit));
    // The means are 0.75 and 0.25; both readers mark the first pixel, and one the second.
    const { nll, brier, ece } = summariseSamples([scoreSamples(samples, ['10', '11'].map(maskOf))]);
    expect(nll).toBeCloseTo(-(3 * Math.log(0.75) + Math.log(0.25)) / 4, 5);
    expect(brier).toBeCloseTo((3 * 0.25 ** 2 + 0.75 ** 2) / 4, 5);
    expect(ece).toBeCloseTo(0.25, 5);
  });

  it('lets errors of opposite sign cancel in a bin of the ECE, across images', () => {
    const even = [Float32Array.of(logit(0.5))];
    expect(summariseSamples(['1', '0'].map((label) => scoreSamples(even, [maskOf(label)]))).ece).toBeCloseTo(
      0,
      6,
    );
  });
});

describe('the energy score', () => {
  beforeAll(useTensorflow);

  const scoreOf = (samples: number[], reader: string) =>
    energyScore(tf.tensor(samples, [1, 2, 1, 4]), tf.tensor(bits(reader), [1, 1, 1, 4]), 1).dataSync()[0];

  it('is as worked by hand', () => {
    const samples = [...sure('1100'), ...sure('1000')];
    // Distances to the first reader: 1/2 and 0; between the samples: 1/2.
    expect(scoreOf(samples, '1000')).toBeCloseTo(0, 6);
    expect(scoreOf(samples, '0001')).toBeCloseTo(1.5, 6);
  });

  it('prefers samples that differ as the readers do to grey ones', () => {
    const overReaders = (samples: number[]) => scoreOf(samples, '1100') + scoreOf(samples, '1000');
    const grey = [30, 0, -30, -30];
    expect(overReaders([...sure('1100'), ...sure('1000')])).toBeLessThan(overReaders([...grey, ...grey]) - 1);
  });
});

describe('a mask network’s grid', () => {
  const examplesOf = (count: number, centreOf: (i: number) => { x: number; y: number }) =>
    range(0, count).map((i) => {
      const mask = disc({ width: 128, height: 128 }, centreOf(i), 8);
      return {
        task: 'mask' as const,
        id: `${i}`,
        patient: `${i}`,
        picture: mask,
        masks: [{ reader: '', mask }],
      };
    });

  it('looks only at the middle when many images show that nothing lies outside it', () => {
    const middle = () => ({ x: 64, y: 64 });
    expect(layoutFor(examplesOf(200, middle)).zoom).toBe(2);
    expect(layoutFor(examplesOf(20, middle)).zoom).toBe(1);
    expect(layoutFor(examplesOf(200, (i) => (i % 20 ? middle() : { x: 20, y: 64 }))).zoom).toBe(1);
  });

  it.each([1, 2] as const)('returns a mask to where it was in an oblong image, at zoom %d', (zoom) => {
    const mask = disc({ width: 300, height: 180 }, { x: 170, y: 80 }, 25);
    const plane = renderSquare(squared(mask, { zoom, side: 64, stride: 2 }), zoom, 64);
    const back = maskOver({ ...plane, zoom, values: plane.values.map((share) => share - 0.5) }, mask);
    expect(scoreSamples([Float32Array.from(back.pixels)], [mask]).iou).toBeGreaterThan(0.93);
  });
});
