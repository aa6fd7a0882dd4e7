import type { NumericArray } from '../model/weights.ts';
import type { Random } from './random.ts';

export function normalNoise(shape: number[], random: Random): NumericArray {
  return { shape, values: new Float32Array(shape.reduce((a, b) => a * b)).map(() => random.normal()) };
}
