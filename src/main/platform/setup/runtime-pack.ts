import { mkdir, realpath, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { UserError } from '#shared/user-error.ts';
import { canRunTensorflow, ENGINE_KINDS, type EngineKind, engineRuntimeIn } from '../engine-runtime.ts';
import { cacheFolder, runtimeFolder } from '../runtime-paths.ts';
import { buildTensorflow, checkTensorflow } from './install-tensorflow.ts';
import { runProgram } from './run-program.ts';
import { remove, withStaging } from './staging.ts';
import { step } from './step.ts';

// A pack is a gzipped tar of `pack.json` and a `runtime` folder.
const MANIFEST = 'pack.json';
const FORMAT = 1;
const Manifest = z.object({ format: z.number(), kind: z.string(), recipe: z.string() });

/** Lets a machine with no GPU build for one. */
const ASSUMED_DRIVER = { CONDA_OVERRIDE_CUDA: '12.9' };

function recipeOf(kind: EngineKind): string {
  return basename(runtimeFolder(kind));
}

function requireTensorflowPlatform(): void {
  if (!canRunTensorflow) throw new UserError('Runtime packs are for x64 Linux.');
}

/** Builds a TensorFlow runtime from the network, and writes it as one file for a machine with none. */
export async function writeRuntimePack(kind: EngineKind, file: string): Promise<void> {
  requireTensorflowPlatform();
  await withStaging(dirname(resolve(file)), (pack) =>
    withStaging(cacheFolder, async (folder) => {
      await mkdir(folder);
      await writeFile(
        join(folder, MANIFEST),
        JSON.stringify({ format: FORMAT, kind, recipe: recipeOf(kind) }),
      );
      await step('Building the runtime', () =>
        buildTensorflow(join(folder, 'runtime'), kind, ASSUMED_DRIVER),
      );
      await step('Compressing', () =>
        runProgram('tar', ['-czf', pack, MANIFEST, 'runtime'], { cwd: folder }),
      );
      await rename(pack, file);
    }),
  );
}

async function readPackKind(file: string): Promise<EngineKind> {
  const manifest = await runProgram('tar', ['-xzOf', file, '--occurrence', MANIFEST])
    .then((text) => Manifest.parse(JSON.parse(text)))
    .catch(() => undefined);
  if (!manifest) throw new UserError(`${file} is not a runtime pack.`);
  const kind = ENGINE_KINDS.find((known) => known === manifest.kind);
  if (manifest.format === FORMAT && kind && manifest.recipe === recipeOf(kind)) return kind;
  throw new UserError(`${file} is for another version of Pecline; make it again with this one.`);
}

/** Replaces a runtime under `parent` with the pack's, once that has been seen to start on this machine. */
export async function installRuntimePack(path: string, parent: string): Promise<EngineKind> {
  requireTensorflowPlatform();
  const file = await realpath(path);
  const kind = await readPackKind(file);
  await withStaging(parent, async (folder) => {
    await mkdir(folder);
    const runtime = join(folder, 'runtime');
    const unpack = ['-xzf', file, '--no-same-owner', '--no-same-permissions'];
    await step('Unpacking', () => runProgram('tar', unpack, { cwd: folder }));
    await step('Starting TensorFlow', () => checkTensorflow(engineRuntimeIn(runtime, kind)));
    await remove(runtimeFolder(kind, parent));
    await rename(runtime, runtimeFolder(kind, parent));
  });
  return kind;
}
