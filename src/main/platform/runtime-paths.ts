import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { appRoot } from './app-paths.ts';

export type RuntimeName = keyof typeof FOLDER_NAMES;

/** A changed recipe takes a new folder name, so that set-up never mistakes an old runtime for it. */
const FOLDER_NAMES = {
  node: 'node-24',
  electron: 'electron-1',
  cpu: 'tensorflow-2.19-cpu',
  cuda: 'tensorflow-2.19-cuda',
} as const;

/** Shared by every checkout and installation of one user. */
export const cacheFolder: string = resolve(
  process.env.PECLINE_CACHE || envPaths('pecline', { suffix: '' }).cache,
);

/** The runtimes that came with an installer. */
export const bundledFolder: string = join(appRoot, 'runtimes');

/** True in an installer's `resources/app`; false in a checkout or an npm package. */
export const isPackaged: boolean =
  basename(appRoot) === 'app' && basename(dirname(appRoot)).toLowerCase() === 'resources';

export const setupCommand: string = existsSync(join(appRoot, 'scripts')) ? 'npm run setup' : 'pecline setup';

export function runtimeFolder(name: RuntimeName, parent: string = cacheFolder): string {
  return join(parent, FOLDER_NAMES[name]);
}

/** Runtimes are moved into place whole, so a folder that exists is complete. */
export function findRuntime(name: RuntimeName): string | undefined {
  return [cacheFolder, bundledFolder].map((parent) => runtimeFolder(name, parent)).find(existsSync);
}

/** Holds why set-up last failed to install a runtime. */
export function failureNotePath(name: RuntimeName): string {
  return `${runtimeFolder(name)}.failed.txt`;
}

export function nodeIn(runtime: string): string {
  return process.platform === 'win32' ? join(runtime, 'node.exe') : join(runtime, 'bin', 'node');
}
