import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { range } from '#shared/statistics.ts';
import type { Projection } from '../model/pep-part.ts';

/** Keeps the first `components` axes as they are. */
export function axesProjection(dimensions: number, components: number): Projection {
  return { basis: Matrix.eye(dimensions, components).to2DArray(), centre: Array(dimensions).fill(0) };
}

/** PCA: the points' mean, and the directions in which they vary most, the greatest first. */
export function principalProjection(points: number[][], components: number): Projection {
  const centre = new Matrix(points).mean('column');
  const centred = new Matrix(points).subRowVector(centre);
  const scatter = centred.transpose().mmul(centred);
  // Those of a symmetric matrix come in ascending order.
  const { eigenvectorMatrix } = new EigenvalueDecomposition(scatter, { assumeSymmetric: true });
  const greatest = range(0, components).map((rank) => centre.length - 1 - rank);
  return { basis: eigenvectorMatrix.subMatrixColumn(greatest).to2DArray(), centre };
}
