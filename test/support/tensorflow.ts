import { startTensorflow } from '#engine/backends/tensorflow.ts';
import { Random } from '#engine/training/random.ts';
import { findEngineRuntimes } from '#platform/engine-runtime.ts';

/** Loads the TensorFlow that set-up installed into the test's own process. */
export const useTensorflow = () => startTensorflow(findEngineRuntimes().installed[0].tensorflowPackage);

export function randomArray(shape: number[], seed = 1, scale = 1) {
  const random = new Random(seed);
  return {
    shape,
    values: new Float32Array(shape.reduce((a, b) => a * b)).map(() => scale * random.uniform()),
  };
}

/** The largest difference, as a share of the largest expected value. */
export function relativeGap(actual: Float32Array, expected: Float32Array) {
  const largest = (values: Float32Array) =>
    values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (actual.length !== expected.length) return Infinity;
  return largest(actual.map((value, i) => value - expected[i])) / largest(expected);
}
