import { constants, setPriority } from 'node:os';
import { findEngineRuntimes } from '#platform/engine-runtime.ts';
import type { Backend, BackendReport } from '#shared/contract/engine.ts';
import { messageOf, UserError } from '#shared/user-error.ts';
import type { BackendChoice } from '../backends/start.ts';
import { EngineProcess } from './engine-process.ts';

interface Candidate {
  name: string;
  node: string;
  env: Record<string, string>;
  choice: BackendChoice;
}

export interface LaunchOptions {
  /** Otherwise the fastest that starts. */
  backend?: Backend;
  /** Added to the process's environment. */
  env?: Record<string, string>;
  /** Leaves the processor to whatever else wants it. */
  lowPriority?: boolean;
}

export interface Launched {
  engine: EngineProcess;
  report: BackendReport;
}

/** Fastest first, with the reasons for any that are not installed. */
function candidatesFor(asked: Backend | undefined): { candidates: Candidate[]; reasons: string[] } {
  const { installed, reasons } = findEngineRuntimes();
  const here = { node: process.execPath, env: { ELECTRON_RUN_AS_NODE: '1' } };
  const all: Candidate[] = [
    ...installed.map(({ kind, node, env, tensorflowPackage }): Candidate => {
      const choice = { backend: 'tensorflow', packageFolder: tensorflowPackage } as const;
      return { name: `TensorFlow for ${kind.toUpperCase()}`, node, env, choice };
    }),
    { name: 'WebGPU', ...here, choice: { backend: 'webgpu', allowSoftware: asked === 'webgpu' } },
    { name: 'WebAssembly', ...here, choice: { backend: 'wasm' } },
  ];
  if (!asked) return { candidates: all, reasons };
  const candidates = all.filter(({ choice }) => choice.backend === asked);
  return { candidates, reasons: asked === 'tensorflow' ? reasons : [] };
}

/** Tries each backend in a process of its own, since a native library that fails may take the process with it. */
export async function launchEngine({
  backend: asked,
  env,
  lowPriority,
}: LaunchOptions = {}): Promise<Launched> {
  const { candidates, reasons } = candidatesFor(asked);
  for (const { name, node, env: needed, choice } of candidates) {
    const engine = new EngineProcess(node, { ...needed, ...env });
    try {
      // On Linux a priority is one thread's, and the others inherit it only if they start later.
      if (lowPriority && engine.pid) setPriority(engine.pid, constants.priority.PRIORITY_BELOW_NORMAL);
      const device = await engine.call('start', choice);
      const why = [...reasons, `${name} ${asked ? 'was asked for' : 'is the fastest that runs here'}.`].join(
        ' ',
      );
      return {
        engine,
        report: { backend: choice.backend, device, why, canTrain: choice.backend !== 'wasm' },
      };
    } catch (error) {
      reasons.push(`${name} did not start: ${messageOf(error).split('\n')[0].replace(/\.$/, '')}.`);
      await engine.close();
    }
  }
  throw new UserError(reasons.join(' '));
}
