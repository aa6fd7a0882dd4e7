import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProgram } from '#platform/setup/run-program.ts';
import { step } from '#platform/setup/step.ts';
import { toolPath } from './tools.ts';

const CONFIGS = ['package.json', 'package-lock.json', 'electron.vite.config.ts'];
const STAMP = 'out/.sources';

function fingerprintSources(): string {
  const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).map((file) => join('src', file));
  const hash = createHash('sha256');
  for (const file of [...CONFIGS, ...sources]) hash.update(`${file} ${statSync(file).mtimeMs}\n`);
  return hash.digest('hex');
}

export async function build(): Promise<void> {
  const fingerprint = fingerprintSources();
  const args = [toolPath('electron-vite'), 'build', '--logLevel', 'error'];
  await step('Build', () => runProgram(process.execPath, args));
  writeFileSync(STAMP, fingerprint);
}

export async function buildIfStale(): Promise<void> {
  if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== fingerprintSources()) await build();
}
