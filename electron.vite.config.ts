import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

/** Every process and thread that Pecline starts; `entryPath` finds them by these names. */
const entries: Record<string, string> = {
  desktop: 'src/main/desktop/main.ts',
  launch: 'src/main/cli/launch.ts',
  cli: 'src/main/cli/main.ts',
  engine: 'src/main/engine/process/main.ts',
  'decode-worker': 'src/main/imaging/decode-worker.ts',
};

/** The terms of the packages that are bundled, for the installer's notices. */
const license = { fileName: 'licences.md' };

export default defineConfig({
  main: {
    build: {
      target: 'node20',
      license,
      // Bundled, these load several times faster than as hundreds of modules.
      externalizeDeps: {
        exclude: [
          'zod',
          'commander',
          'cli-progress',
          'p-limit',
          'env-paths',
          'cbor-x',
          'ml-matrix',
          'seedrandom',
          '@tensorflow/tfjs-core',
          '@tensorflow/tfjs-backend-cpu',
          '@tensorflow/tfjs-backend-webgpu',
        ],
      },
      rolldownOptions: { input: entries },
    },
  },
  preload: {
    // A sandboxed preload can be neither a module nor import one.
    build: {
      externalizeDeps: false,
      rolldownOptions: { input: { preload: 'src/main/desktop/preload.ts' }, output: { format: 'cjs' } },
    },
  },
  renderer: { plugins: [react()], build: { license, minify: true } },
});
