import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { join } from 'node:path';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import { BINDING, TENSORFLOW_PACKAGE } from '#platform/engine-runtime.ts';
import { requireWith } from '#platform/require-with.ts';
import { nativeBackend } from './binding.ts';
import { registerNativeKernels } from './native-kernels.ts';

const UNUSED_PARTS = ['layers', 'converter', 'data', 'backend-cpu', 'backend-webgl'];

/** The package's kernels, gradients and backend. Its entry point loads the rest of tfjs too, in three times as long. */
function registerBackend(packageFolder: string): void {
  const require = createRequire(join(packageFolder, 'package.json'));
  const unused = Object.fromEntries(UNUSED_PARTS.map((part) => [`@tensorflow/tfjs-${part}`, {}]));
  const tfjs = requireWith<object>(require.resolve('@tensorflow/tfjs'), unused);
  requireWith(require.resolve('./dist/register_all_kernels.js'), {
    '@tensorflow/tfjs': tfjs,
    '@tensorflow/tfjs-core': tfjs,
  });
  const { NodeJSKernelBackend } = require('./dist/nodejs_kernel_backend.js');
  const binding = require(`./${BINDING}`);
  tf.registerBackend('tensorflow', () => new NodeJSKernelBackend(binding, TENSORFLOW_PACKAGE));
}

/** Loads @tensorflow/tfjs-node-gpu from its folder, and returns the device's name. */
export async function startTensorflow(packageFolder: string): Promise<string> {
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '1';
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // The package calls these, which Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  // It brings a second copy of tfjs-core, which shares this one's engine, and warns of that outside production mode.
  tf.enableProdMode();
  registerBackend(packageFolder);
  tf.enableProdMode();
  if (!(await tf.setBackend('tensorflow'))) throw new Error('TensorFlow did not start.');
  registerNativeKernels();
  return nativeBackend().isUsingGpuDevice ? 'NVIDIA GPU (CUDA)' : `${cpus()[0].model.trim()} (oneDNN)`;
}
