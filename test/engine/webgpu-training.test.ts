import { expect, it, vi } from 'vitest';
import { startWebgpu } from '#engine/backends/webgpu.ts';
import { DEFAULT_RECIPE } from '#engine/methods/boundary-recipes.ts';
import { boundaryLoss } from '#engine/methods/fit-boundary.ts';
import { Optimiser } from '#engine/training/optimiser.ts';
import { Random } from '#engine/training/random.ts';
import { swiftShaderIcdPath } from '#platform/electron-runtime.ts';
import { randomArray, relativeGap, useTensorflow } from '#test/support/tensorflow.ts';

// TensorFlow's package registers the same gradients, and this copy loads only when bundled.
vi.mock('@tensorflow/tfjs-core/dist/register_all_gradients.js', () => ({}));

async function trainBriefly() {
  const loss = boundaryLoss({ ...DEFAULT_RECIPE, network: { widths: [4, 8], stride: 2 } });
  const batch = [randomArray([2, 8, 48, 2]), randomArray([2, 4], 2, 47)];
  const optimiser = new Optimiser(loss, batch, {}, new Random(1), { clipNorm: 5, weightDecay: 0.01 });
  const losses = new Float32Array(4);
  for (const step of losses.keys()) losses[step] = await optimiser.step(batch, 1e-2);
  const weights = await optimiser.weights();
  optimiser.dispose();
  return { losses, weights };
}

it('takes the same training steps on WebGPU as on TensorFlow', async () => {
  await useTensorflow();
  const expected = await trainBriefly();
  vi.stubEnv('VK_ICD_FILENAMES', swiftShaderIcdPath());
  await startWebgpu(true);
  const actual = await trainBriefly();

  expect(expected.losses[3]).toBeLessThan(0.98 * expected.losses[0]);
  expect(relativeGap(actual.losses, expected.losses)).toBeLessThan(1e-3);
  for (const path of ['down0/first/kernel', 'up0/first/coarse', 'down1/second/variance']) {
    expect(relativeGap(actual.weights[path].values, expected.weights[path].values)).toBeLessThan(0.02);
  }
});
