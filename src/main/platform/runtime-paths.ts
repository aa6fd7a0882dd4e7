import { existsSync, readFileSync } from 'node:fs';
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

/** Names the cache that a checkout was set up with, for a job that runs with another home folder or none. */
export const cacheNotePath: string = join(appRoot, '.cache-folder');

function notedCache(): string | undefined {
  const folder = existsSync(cacheNotePath) ? readFileSync(cacheNotePath, 'utf8') : undefined;
  return folder && existsSync(folder) ? folder : undefined;
}

/** Shared by every checkout and installation of one user. */
export const cacheFolder: string = resolve(
  process.env.PECLINE_CACHE || notedCache() || envPaths('pecline', { suffix: '' }).cache,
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
