import { cpus } from 'node:os';
import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';

export async function startWasm(): Promise<string> {
  if (!(await tf.setBackend('wasm'))) throw new Error('WebAssembly did not start.');
  return `${cpus()[0].model.trim()} (WebAssembly)`;
}
