import * as tf from '@tensorflow/tfjs-core';
import * as fc from 'fast-check';
import { determinant, inverse, Matrix } from 'ml-matrix';
import { beforeAll, describe, expect, it } from 'vitest';
import { compile, runOnce } from '#engine/backends/compile.ts';
import { alternativePoints, samplePoints } from '#engine/inference/latent-points.ts';
import { draw, klDivergence, project, reproject } from '#engine/networks/latent.ts';
import { axesProjection, principalProjection } from '#engine/training/principal-directions.ts';
import { Random } from '#engine/training/random.ts';
import { mean, range } from '#shared/statistics.ts';
import { useTensorflow } from '#test/support/tensorflow.ts';

beforeAll(useTensorflow);

const gaussian = (means: number[], variances: number[]) => ({
  mean: tf.tensor2d([means]),
  variance: tf.tensor2d([variances]),
});
const closeTo = (rows: number[][], digits = 4) =>
  rows.map((row) => row.map((value) => expect.closeTo(value, digits)));
const firstOf = (tensor: tf.Tensor) => (tensor.arraySync() as number[][][])[0];

const half = Math.SQRT1_2;
const TURNED = {
  basis: [
    [half, half],
    [half, -half],
    [0, 0],
  ],
  centre: [1, 0, 5],
};

function randomProjection(random: Random, components: number) {
  return principalProjection(
    range(0, 30).map(() => range(0, 6).map(() => random.normal())),
    components,
  );
}

describe('the PCA projection', () => {
  it('gives a full covariance from a diagonal one, as worked by hand', () => {
    const compact = project(gaussian([3, 1, 9], [4, 2, 7]), TURNED);
    expect(compact.mean.arraySync()).toEqual(closeTo([[3 * half, half]]));
    // UᵀΣU = [[3, 1], [1, 3]]
    expect(firstOf(compact.root)).toEqual(
      closeTo([
        [Math.sqrt(3), 0],
        [1 / Math.sqrt(3), Math.sqrt(8 / 3)],
      ]),
    );
  });

  it('draws samples with that covariance', () => {
    const compact = project(gaussian([3, 1, 9], [4, 2, 7]), TURNED);
    const samples = new Matrix(firstOf(draw(compact, tf.tensor3d([samplePoints(4000, 2)]))));
    expect([samples.mean('column')]).toEqual(closeTo([[3 * half, half]], 2));
    const covariance = samples.center('column').transpose().mmul(samples).div(samples.rows);
    expect(covariance.to2DArray()).toEqual(
      closeTo(
        [
          [3, 1],
          [1, 3],
        ],
        1,
      ),
    );
  });

  it('reprojects a point to its shadow on the principal plane', () => {
    const { mean: compact } = project(gaussian([3, 1, 9], [1, 1, 1]), TURNED);
    expect(reproject(compact, TURNED).arraySync()).toEqual(closeTo([[3, 1, 5]]));
  });

  it('finds the mean and the directions of most variance, the greatest first', () => {
    const points = [
      [3, 4, 0],
      [-3, -4, 0],
      [0, 0, 2],
      [0, 0, -2],
      [0.4, -0.3, 0],
      [-0.4, 0.3, 0],
    ];
    const { basis, centre } = principalProjection(
      points.map((point) => point.map((value) => value + 10)),
      2,
    );
    expect([centre]).toEqual(closeTo([[10, 10, 10]]));
    expect(basis.map((row) => row.map(Math.abs))).toEqual(
      closeTo([
        [0.6, 0],
        [0.8, 0],
        [0, 1],
      ]),
    );
  });
});

describe('the KL divergence', () => {
  it('is the sum over dimensions when all are kept', () => {
    const all = axesProjection(2, 2);
    const kl = klDivergence(project(gaussian([1, 0], [1, 4]), all), project(gaussian([0, 0], [1, 1]), all));
    expect(kl.dataSync()[0]).toBeCloseTo(0.5 + (4 - 1 - Math.log(4)) / 2, 5);
  });

  it('matches the closed form for full covariances', async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 6 }), (seed, k) => {
        const random = new Random(seed);
        const projection = randomProjection(random, k);
        const [q, p] = range(0, 2).map(() => ({
          means: range(0, 6).map(() => random.normal()),
          variances: range(0, 6).map(() => Math.exp(random.uniform(-3, 3))),
        }));
        const u = new Matrix(projection.basis);
        const [sq, sp] = [q, p].map(({ variances }) => u.transpose().mmul(Matrix.diag(variances)).mmul(u));
        const shift = Matrix.rowVector(q.means).sub([p.means]).mmul(u);
        const distance = shift.mmul(inverse(sp)).mmul(shift.transpose()).get(0, 0);
        const expected =
          (inverse(sp).mmul(sq).trace() + distance - k + Math.log(determinant(sp) / determinant(sq))) / 2;

        const [first, second] = [q, p].map(({ means, variances }) =>
          project(gaussian(means, variances), projection),
        );
        expect(Math.abs(klDivergence(first, second).dataSync()[0] - expected)).toBeLessThan(
          1e-3 * (1 + expected),
        );
      }),
      { numRuns: 20 },
    );
  });

  it('has a gradient, in a recorded graph, that finite differences confirm', async () => {
    const projection = randomProjection(new Random(1), 3);
    const kl = (moments: tf.Tensor) => {
      const [qMean, qVariance, pMean, pVariance] = tf.split(moments, 4);
      const q = project({ mean: qMean, variance: qVariance }, projection);
      return tf.sum(klDivergence(q, project({ mean: pMean, variance: pVariance }, projection)));
    };
    const values = Float32Array.from(range(0, 24), (i) => 1 + 0.6 * Math.sin(7 * i));
    const compiled = compile(([moments]) => [tf.grad(kl)(moments)]);
    await runOnce(compiled, [{ shape: [4, 6], values: new Float32Array(24).fill(1) }]);
    const [gradient] = await runOnce(compiled, [{ shape: [4, 6], values }]);

    const at = (i: number, step: number) =>
      kl(tf.tensor(values.with(i, values[i] + step), [4, 6])).dataSync()[0];
    expect([[...gradient]]).toEqual(
      closeTo([range(0, 24).map((i) => (at(i, 0.01) - at(i, -0.01)) / 0.02)], 2),
    );
  });
});

describe('latent points', () => {
  it.each([1, 3, 16])('are standard normal and uncorrelated in %d dimensions', (dimensions) => {
    const points = new Matrix(samplePoints(4000, dimensions));
    const moments = points.transpose().mmul(points).div(points.rows);
    expect(moments.to2DArray()).toEqual(closeTo(Matrix.eye(dimensions).to2DArray(), 1));
  });

  it('keep the alternatives apart, and away from the first line', () => {
    const points = [[0, 0], ...alternativePoints(8, 2)];
    const gaps = points.flatMap(([x, y], i) => points.slice(0, i).map(([u, v]) => Math.hypot(x - u, y - v)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.7);
    expect(Math.abs(mean(points.flat()))).toBeLessThan(0.2);
  });
});
