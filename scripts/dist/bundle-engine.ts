import { cp, mkdir, realpath, symlink } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { BINDING, engineRuntimeIn, findEngineRuntimes } from '#platform/engine-runtime.ts';
import { findRuntime, nodeIn, runtimeFolder } from '#platform/runtime-paths.ts';
import { checkTensorflow } from '#platform/setup/install-tensorflow.ts';
import { runProgram } from '#platform/setup/run-program.ts';

/** tfjs ships each module again as ES source, and polyfills for browsers; Node loads neither. */
const BROWSER_CODE =
  /\/core-js$|@tensorflow\/tfjs(?!-node)[\w-]*\/(dist\/(?!.*\.node\.js$)|src|\.rollup\.cache)/;

/** The runtime's own libraries that Node and the binding load, under the names that they ask for. */
async function librariesInUse(runtime: string): Promise<Set<string>> {
  const { node, tensorflowPackage } = engineRuntimeIn(runtime, 'cpu');
  const listing = await runProgram('ldd', [node, join(tensorflowPackage, BINDING)]);
  const paths = [...listing.matchAll(/=> (.+) \(0x/g)].map(([, path]) => path);
  return new Set(paths.filter((path) => path.startsWith(runtime)).map((path) => basename(path)));
}

/** Copies set-up's CPU runtime into an installer, less its symbols and all that is never loaded. */
export async function bundleEngine(runtimes: string): Promise<void> {
  const source = findRuntime('cpu');
  if (!source) throw new Error(findEngineRuntimes().reasons.join(' '));
  const target = runtimeFolder('cpu', runtimes);
  const filter = (path: string): boolean => path !== join(source, 'lib') && !BROWSER_CODE.test(path);
  await cp(source, target, { recursive: true, verbatimSymlinks: true, filter });
  await mkdir(join(target, 'lib'));
  for (const name of await librariesInUse(await realpath(source))) {
    await runProgram('strip', [
      '--strip-unneeded',
      '-o',
      join(target, 'lib', name),
      join(source, 'lib', name),
    ]);
  }
  await checkTensorflow(engineRuntimeIn(target, 'cpu'));
  await symlink(relative(runtimes, nodeIn(target)), join(runtimes, 'node')); // For packaging/linux/pecline.
}
