import seedrandom from 'seedrandom';
import { describe, expect, it } from 'vitest';
import { findBreast } from '#shared/anatomy/breast.ts';
import { viewFeatures } from '#shared/anatomy/view-features.ts';
import fitted from '#shared/anatomy/view-model.json' with { type: 'json' };
import { classifyView, mloProbability } from '#shared/anatomy/view.ts';
import type { Preview } from '#shared/picture.ts';
import { range } from '#shared/statistics.ts';
import { fitLogistic } from '../../scripts/view/logistic.ts';
import { asFilm, draw, levelOf, mirrored, phantom, retone } from './pictures.ts';

const viewOf = (preview: Preview) => classifyView(preview, findBreast(preview));
const [mlo, cc] = [phantom('MLO'), phantom('CC')];

describe('classifyView', () => {
  it('has a weight for each feature', () => {
    expect(fitted.weights).toHaveLength(viewFeatures(mlo, findBreast(mlo)).length);
  });

  it.each([
    ['as it is', (picture: Preview) => picture],
    ['mirrored', mirrored],
    ['on film', asFilm],
    ['under another tone curve', (picture: Preview) => retone(picture, (level) => 255 * (level / 255) ** 2)],
  ])('tells an MLO from a CC %s', (_, change) => {
    expect(viewOf(change(mlo)).mloProbability).toBeGreaterThan(0.9);
    expect(viewOf(change(cc)).isMammogram).toBe(true);
    expect(viewOf(change(cc)).mloProbability).toBeLessThan(0.1);
  });

  it('knows an MLO whose muscle does not show', () => {
    const random = seedrandom('fat');
    const flattened = retone(mlo, (level) => (level > 20 ? 100 + 40 * random() : 0));
    expect(viewOf(flattened).mloProbability).toBeGreaterThan(0.5);
  });

  it('takes a breast that runs off the bottom of the detector for an MLO, but is not sure', () => {
    const { mloProbability } = viewOf(draw(mlo.width, 310, (x, y) => levelOf(mlo, x, y)));
    expect(mloProbability).toBeGreaterThan(0.5);
    expect(mloProbability).toBeLessThan(0.9);
  });

  const random = seedrandom('view');
  it.each([
    ['a blank', draw(400, 500, () => 0)],
    ['a white sheet', draw(400, 500, () => 255)],
    ['noise', draw(400, 500, () => 255 * random())],
    ['a ramp', draw(400, 500, (x) => x / 2)],
    [
      'a slice through a body',
      draw(512, 512, (x, y) => (Math.hypot((x - 256) / 170, (y - 256) / 230) < 1 ? 100 + 60 * random() : 0)),
    ],
    ['tissue that fills the frame', draw(300, 300, (x, y) => levelOf(mlo, x >> 2, 300 + (y >> 2)))],
    [
      'a breast-like shape amid other anatomy',
      retone(mlo, (level, _, y) => (level > 20 ? 80 + level / 2 : y % 12 < 6 ? 0 : 14)),
    ],
    ['two pixels', draw(2, 1, (x) => 255 * x)],
  ])('says that %s is no mammogram', (_, picture) => {
    expect(viewOf(picture)).toEqual({ isMammogram: false, mloProbability: 0 });
  });
});

describe('fitLogistic', () => {
  it('recovers the probabilities that made the examples', () => {
    const random = seedrandom('logistic');
    const truth = { bias: -20, weights: [2, 0] };
    const examples = range(0, 4000).map(() => {
      const features = [8 + 4 * random(), random()];
      return { features, isMlo: random() < mloProbability(truth, features) };
    });
    const model = fitLogistic(examples, 1e-6);
    for (const features of [
      [9, 0.2],
      [10, 0.5],
      [11, 0.9],
    ]) {
      expect(mloProbability(model, features)).toBeCloseTo(mloProbability(truth, features), 1);
    }
  });
});
