import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import { nativeBackend } from './binding.ts';
import { registerNativeKernels } from './native-kernels.ts';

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
  createRequire(import.meta.url)(packageFolder);
  tf.enableProdMode();
  await tf.setBackend('tensorflow');
  registerNativeKernels();
  return nativeBackend().isUsingGpuDevice ? 'NVIDIA GPU (CUDA)' : `${cpus()[0].model.trim()} (oneDNN)`;
}
