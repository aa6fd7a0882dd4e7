import { delimiter, dirname } from 'node:path';
import { findRuntime, nodeIn } from './runtime-paths.ts';

/** The first with all of `node:sqlite`, type stripping and the compile cache. */
export const NODE_MAJOR = 24;

/** A Node that Pecline can run under: this one if it is new enough, else the one set-up installed. */
export function findNode(): string | undefined {
  if (Number.parseInt(process.versions.node) >= NODE_MAJOR) return process.execPath;
  const runtime = findRuntime('node');
  return runtime && nodeIn(runtime);
}

/** A PATH under which `node` means the given one. */
export function pathWithNode(node: string): string {
  return [dirname(node), process.env.PATH].join(delimiter);
}
