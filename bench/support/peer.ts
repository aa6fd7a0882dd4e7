// The PyTorch baselines and independent scorers, which are no part of the project.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { appRoot } from '#platform/app-paths.ts';
import { cacheFolder } from '#platform/runtime-paths.ts';
import { condaCreate } from '#platform/setup/conda.ts';
import { runProgram } from '#platform/setup/run-program.ts';
import { step } from '#platform/setup/step.ts';

export const dataFolder: string = process.env.PECLINE_DATA ?? resolve(appRoot, '../shared/data');
export const peerFolder: string = process.env.PECLINE_PEER ?? resolve(appRoot, '../shared/peer');

/** PECLINE_PEER_PYTHON, or else one installed for the purpose. Call it before timing anything. */
export async function peerPython(): Promise<string> {
  if (!existsSync(peerFolder)) throw new Error('Set PECLINE_PEER to the folder of the PyTorch baselines.');
  if (process.env.PECLINE_PEER_PYTHON) return process.env.PECLINE_PEER_PYTHON;
  const folder = join(cacheFolder, 'peer');
  const python = join(folder, 'bin/python');
  if (!existsSync(python)) {
    await step('PyTorch', () => condaCreate(folder, ['--file', join(peerFolder, 'environment.yml')]));
  }
  return python;
}

/** Runs one of the peer's scripts, and returns what it printed. */
export async function runPeer(script: string, args: string[]): Promise<string> {
  return runProgram(await peerPython(), [join(peerFolder, script), ...args]);
}

export function runPecline(args: string[]): Promise<string> {
  return runProgram(process.execPath, [join(appRoot, 'bin/pecline.js'), ...args]);
}

export async function secondsFor(job: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await job();
  return (performance.now() - began) / 1000;
}

export function printFigures(figures: object): void {
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  console.log(JSON.stringify(figures, rounded));
}
