// Ronneberger et al., "U-Net", MICCAI 2015, with batch normalisation and nearest-neighbour upsampling.
import * as tf from '@tensorflow/tfjs-core';
import type { UNetConfig } from '../model/boundary-part.ts';
import { convolveNormalised, mergeNormalised } from './layers.ts';
import type { Scope } from './scope.ts';

function block(scope: Scope, x: tf.Tensor4D, channels: number, stride = 1): tf.Tensor4D {
  const first = convolveNormalised(scope.in('first'), x, { channels, stride, size: 2 + stride });
  return convolveNormalised(scope.in('second'), first, { channels });
}

/** The feature maps of each level, finest first. */
export function encode(scope: Scope, image: tf.Tensor4D, { widths, stride }: UNetConfig): tf.Tensor4D[] {
  const levels = [block(scope.in('down0'), image, widths[0], stride)];
  for (let level = 1; level < widths.length; level++) {
    levels.push(block(scope.in(`down${level}`), tf.maxPool(levels[level - 1], 2, 2, 'valid'), widths[level]));
  }
  return levels;
}

/** The encoder's levels to features of the finest one's shape. */
export function decode(scope: Scope, levels: tf.Tensor4D[]): tf.Tensor4D {
  return levels.reduceRight((coarse, fine, level) => {
    const up = scope.in(`up${level}`);
    const merged = mergeNormalised(up.in('first'), coarse, fine);
    return convolveNormalised(up.in('second'), merged, { channels: fine.shape[3] });
  });
}
