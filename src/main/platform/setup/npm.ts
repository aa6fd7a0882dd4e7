import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathWithNode } from '../node-runtime.ts';
import { runProgram } from './run-program.ts';

/** Installs one npm package under `folder` without running its scripts, and resolves to its place. */
export async function npmInstall(
  folder: string,
  name: string,
  version: string,
  node: string,
): Promise<string> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'package.json'), JSON.stringify({ dependencies: { [name]: version } }));
  const args = [
    'install',
    '--prefix=.',
    '--global=false',
    '--ignore-scripts',
    '--no-audit',
    '--no-package-lock',
  ];
  await runProgram('npm', args, {
    cwd: folder,
    env: { PATH: pathWithNode(node) },
    shell: process.platform === 'win32',
  });
  return join(folder, 'node_modules', name);
}
