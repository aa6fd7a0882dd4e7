/** A plain Node with @tensorflow/tfjs-node-gpu built against one libtensorflow. */
export interface EngineRuntime {
  kind: 'cuda' | 'cpu';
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

export function findEngineRuntimes(): EngineRuntimes {
  const tensorflowPackage = process.env.PECLINE_TENSORFLOW;
  return tensorflowPackage
    ? { installed: [{ kind: 'cpu', node: process.execPath, tensorflowPackage, env: {} }], reasons: [] }
    : { installed: [], reasons: ['TensorFlow is not installed; run `npm run setup`.'] };
}
