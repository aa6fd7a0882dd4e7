import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function packageRootAbove(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : packageRootAbove(dirname(folder));
}

export const appRoot: string = packageRootAbove(import.meta.dirname);

export function assetPath(name: string): string {
  return join(appRoot, 'assets', name);
}

/** The built script of a process or thread, as named in electron.vite.config.ts. */
export function entryPath(name: 'desktop' | 'cli' | 'engine' | 'decode-worker'): string {
  return join(appRoot, 'out', 'main', `${name}.js`);
}
