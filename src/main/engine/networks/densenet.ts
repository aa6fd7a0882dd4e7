// The column-index regression of Huemmer et al., ISBI 2024, as Zech et al. describe it, on a DenseNet-BC
// (Huang et al., CVPR 2017) whose layers normalise after they convolve.
import * as tf from '@tensorflow/tfjs-core';
import { range } from '#shared/statistics.ts';
import type { EnsemblePart } from '../model/ensemble-part.ts';
import { dense } from './dense.ts';
import { convolveNormalised } from './layers.ts';
import type { Scope } from './scope.ts';

const BOTTLENECK = 4;

function denseBlock(scope: Scope, input: tf.Tensor4D, layers: number, growth: number): tf.Tensor4D {
  return range(0, layers).reduce((x, layer) => {
    const narrow = convolveNormalised(scope.in(`narrow${layer}`), x, {
      channels: BOTTLENECK * growth,
      size: 1,
    });
    return tf.concat([x, convolveNormalised(scope.in(`grow${layer}`), narrow, { channels: growth })], 3);
  }, input);
}

/** The boundary's column in each of the grid's rows, and the last features' means. */
export function denseNet(
  scope: Scope,
  image: tf.Tensor4D,
  { grid, network: { growth, blocks } }: EnsemblePart['recipe'],
): { columns: tf.Tensor; summary: tf.Tensor } {
  const stem = convolveNormalised(scope.in('stem'), image, { channels: 2 * growth, size: 4, stride: 2 });
  const last = blocks.reduce((x, layers, level) => {
    const block = denseBlock(scope.in(`block${level}`), tf.maxPool(x, 2, 2, 'valid'), layers, growth);
    const channels = level + 1 < blocks.length ? block.shape[3] >> 1 : growth;
    return convolveNormalised(scope.in(`transition${level}`), block, { channels, size: 1 });
  }, stem);
  // Flattened rather than pooled, since the answer is a position.
  const quarters = dense(scope.in('head'), tf.reshape(last, [image.shape[0], -1]), grid.rows, 1e-3); // [B,R]
  return {
    columns: tf.add(tf.mul(quarters, grid.columns / 4), grid.padding),
    summary: tf.mean(last, [1, 2]),
  };
}
