import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { messageOf } from '#shared/user-error.ts';
import { canRunTensorflow, type EngineKind, engineRuntimeIn, hasNvidiaGpu } from '../engine-runtime.ts';
import { findNode, NODE_MAJOR } from '../node-runtime.ts';
import { failureNotePath, findRuntime, isPackaged, runtimeFolder } from '../runtime-paths.ts';
import { condaCreate } from './conda.ts';
import { installElectron } from './install-electron.ts';
import { buildTensorflow, checkTensorflow } from './install-tensorflow.ts';
import { createWhole, remove } from './staging.ts';
import { step } from './step.ts';
import { COMPILER_NEEDS, ensureSystemPackages, WINDOW_NEEDS } from './system-packages.ts';

/** Resolves to a Node that is new enough. */
export async function ensureNode(): Promise<string> {
  if (!findNode()) {
    const install = (folder: string): Promise<void> => condaCreate(folder, [`nodejs=${NODE_MAJOR}`]);
    await step(`Node ${NODE_MAJOR}`, () => createWhole(runtimeFolder('node'), install));
  }
  return findNode()!;
}

async function installTensorflow(kind: EngineKind): Promise<void> {
  await ensureSystemPackages(COMPILER_NEEDS);
  await step(`TensorFlow for ${kind.toUpperCase()}`, () =>
    createWhole(runtimeFolder(kind), async (folder) => {
      await buildTensorflow(folder, kind);
      await checkTensorflow(engineRuntimeIn(folder, kind));
    }),
  );
}

/** A failure is noted for `pecline doctor` rather than thrown, since the engine has slower backends. */
async function ensureTensorflow(kind: EngineKind, retry: boolean): Promise<void> {
  const note = failureNotePath(kind);
  if (findRuntime(kind) || (existsSync(note) && !retry)) return;
  try {
    await installTensorflow(kind);
    await remove(note);
  } catch (error) {
    const message = messageOf(error);
    console.error(`${message}\nPecline will use the next fastest backend.`);
    await writeFile(note, message.replaceAll(/\s+/g, ' '));
  }
}

/** Installs Node and TensorFlow where missing; `retry` includes what failed before. Resolves to that Node. */
export async function setUpEngine({ retry }: { retry: boolean }): Promise<string> {
  const node = await ensureNode();
  if (canRunTensorflow) await ensureTensorflow('cpu', retry);
  if (canRunTensorflow && hasNvidiaGpu()) await ensureTensorflow('cuda', retry);
  return node;
}

/** Installs Electron where missing. Resolves to whether the system has the libraries that it needs. */
export async function setUpWindow(): Promise<boolean> {
  if (!isPackaged && !findRuntime('electron')) {
    const node = await ensureNode();
    const install = (folder: string): Promise<void> => installElectron(folder, node);
    await step('Electron', () => createWhole(runtimeFolder('electron'), install));
  }
  return ensureSystemPackages(WINDOW_NEEDS);
}
