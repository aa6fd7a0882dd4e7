import * as tf from '@tensorflow/tfjs-core';
import '@tensorflow/tfjs-core/dist/register_all_gradients.js';
import { create, globals } from 'webgpu';
import { UserError } from '#shared/user-error.ts';

/** Starts Dawn, and returns the adapter's name. A software adapter is slower than `wasm`, so it must be asked for. */
export async function startWebgpu(allowSoftware: boolean): Promise<string> {
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new UserError('no graphics adapter was found');
  const { description, device, vendor, isFallbackAdapter } = adapter.info;
  if (isFallbackAdapter && !allowSoftware) throw new UserError('the only graphics adapter is a software one');

  // The backend looks for these as it loads.
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu }, configurable: true });
  await import('@tensorflow/tfjs-backend-webgpu');
  if (!(await tf.setBackend('webgpu'))) throw new UserError('the graphics adapter could not be opened');
  return `${device || vendor} (${description})`;
}
