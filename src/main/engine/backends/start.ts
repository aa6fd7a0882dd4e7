export type BackendChoice =
  | { backend: 'tensorflow'; packageFolder: string }
  | { backend: 'webgpu'; allowSoftware: boolean }
  | { backend: 'wasm' };

/** Starts one backend for the life of the process, loading no other, and returns its device's name. */
export async function startBackend(choice: BackendChoice): Promise<string> {
  switch (choice.backend) {
    case 'tensorflow':
      return (await import('./tensorflow.ts')).startTensorflow(choice.packageFolder);
    case 'webgpu':
      return (await import('./webgpu.ts')).startWebgpu(choice.allowSoftware);
    case 'wasm':
      return (await import('./wasm.ts')).startWasm();
  }
}
