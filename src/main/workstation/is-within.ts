import { resolve, sep } from 'node:path';

/** Whether the path is the folder or lies below it. Links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  return (resolve(path) + sep).startsWith(resolve(folder) + sep);
}
