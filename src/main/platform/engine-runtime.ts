import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { failureNotePath, findRuntime, isPackaged, nodeIn, setupCommand } from './runtime-paths.ts';

export const ENGINE_KINDS = ['cuda', 'cpu'] as const;
export type EngineKind = (typeof ENGINE_KINDS)[number];

export const TENSORFLOW_PACKAGE = '@tensorflow/tfjs-node-gpu';
/** Within that package. */
export const BINDING = 'lib/napi-v8/tfjs_binding.node';

/** A plain Node with @tensorflow/tfjs-node-gpu built against one libtensorflow. */
export interface EngineRuntime {
  kind: EngineKind;
  node: string;
  /** The folder of the @tensorflow/tfjs-node-gpu package. */
  tensorflowPackage: string;
  /** What the process needs added to its environment. */
  env: Record<string, string>;
}

export interface EngineRuntimes {
  /** Fastest first; empty where only `webgpu` and `wasm` can run. */
  installed: EngineRuntime[];
  /** Why a faster one is missing, in a user's words. */
  reasons: string[];
}

export const canRunTensorflow: boolean = process.platform === 'linux' && process.arch === 'x64';

/** The driver's control device, or its library under WSL. */
export function hasNvidiaGpu(): boolean {
  return ['/dev/nvidiactl', '/usr/lib/wsl/lib/libcuda.so'].some(existsSync);
}

export function engineRuntimeIn(folder: string, kind: EngineKind): EngineRuntime {
  const cudaEnv = {
    // TensorFlow opens cuDNN by name, and compiles some kernels with ptxas and libdevice.
    LD_LIBRARY_PATH: [join(folder, 'lib'), process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter),
    PATH: [join(folder, 'bin'), process.env.PATH].join(delimiter),
    XLA_FLAGS: `--xla_gpu_cuda_data_dir="${folder}"`,
  };
  return {
    kind,
    node: nodeIn(folder),
    tensorflowPackage: join(folder, 'node_modules', TENSORFLOW_PACKAGE),
    env: kind === 'cuda' ? cudaEnv : {},
  };
}

function whyMissing(kind: EngineKind): string {
  const name = `TensorFlow for ${kind.toUpperCase()}`;
  if (isPackaged) return `${name} is not installed; add its pack with \`pecline runtime install\`.`;
  if (!existsSync(failureNotePath(kind))) return `${name} is not installed; run \`${setupCommand}\`.`;
  const cause = readFileSync(failureNotePath(kind), 'utf8').replace(/\.$/, '');
  return `${name} could not be installed (${cause}); \`${setupCommand}\` tries again.`;
}

export function findEngineRuntimes(): EngineRuntimes {
  if (!canRunTensorflow) return { installed: [], reasons: ['TensorFlow runs on x64 Linux only.'] };
  const found: EngineRuntimes = { installed: [], reasons: [] };
  for (const kind of ENGINE_KINDS) {
    const folder = findRuntime(kind);
    if (kind === 'cuda' && !hasNvidiaGpu()) found.reasons.push('No NVIDIA GPU was found.');
    else if (folder) found.installed.push(engineRuntimeIn(folder, kind));
    else if (found.installed.length === 0) found.reasons.push(whyMissing(kind));
  }
  return found;
}
