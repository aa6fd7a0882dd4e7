import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { handOver } from '#platform/hand-over.ts';
import { pathWithNode } from '#platform/node-runtime.ts';
import { ensureNode } from '#platform/setup/set-up.ts';

/** The script behind a package's command, so that the caller chooses the Node that runs it. */
export function toolPath(packageName: string, command: string = packageName): string {
  const folder = resolve('node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}

/** Runs a script under the set-up's Node, and resolves to its exit code. */
export async function runScript(args: string[], env: Record<string, string> = {}): Promise<number> {
  const node = await ensureNode();
  return handOver(node, args, {
    env: { ...process.env, PATH: pathWithNode(node), ...env },
  });
}
