import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '#shared/user-error.ts';
import { cacheFolder } from '../runtime-paths.ts';
import { findProgram, runProgram } from './run-program.ts';
import { createWhole } from './staging.ts';

const MICROMAMBA_RELEASE = 'https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0';
const CONDA_PLATFORMS: Record<string, string> = {
  'linux-x64': 'linux-64',
  'linux-arm64': 'linux-aarch64',
  'darwin-x64': 'osx-64',
  'darwin-arm64': 'osx-arm64',
  'win32-x64': 'win-64',
};
const CONDA_FORGE = ['--override-channels', '--channel', 'conda-forge'];

function notOffered(specs: string[]): UserError {
  return new UserError(`conda-forge does not offer ${specs.join(' with ')} for this machine.`);
}

async function download(url: string): Promise<Buffer> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return Buffer.from(await response.arrayBuffer());
  throw new UserError(`Cannot download ${url}. Connect this machine, or put micromamba on its PATH.`);
}

export async function downloadMicromamba(target: string, release: string): Promise<void> {
  const url = `${release}/micromamba-${CONDA_PLATFORMS[`${process.platform}-${process.arch}`]}`;
  const [program, checksum] = await Promise.all([download(url), download(`${url}.sha256`)]);
  if (!checksum.includes(createHash('sha256').update(program).digest('hex'))) {
    throw new UserError(`The download of ${url} is damaged; try again.`);
  }
  await createWhole(target, (path) => writeFile(path, program, { mode: 0o755 }));
}

async function micromamba(args: string[], env: Record<string, string> = {}): Promise<string> {
  const own = join(cacheFolder, process.platform === 'win32' ? 'micromamba.exe' : 'micromamba');
  const program = findProgram('micromamba') ?? own;
  if (!existsSync(program)) await downloadMicromamba(own, MICROMAMBA_RELEASE);
  return runProgram(program, args, { env }).catch((error: unknown) => {
    if (!/Download error|not loaded!/.test(messageOf(error))) throw error;
    throw new UserError(
      'conda-forge cannot be reached. A machine with no network takes the installer instead.',
    );
  });
}

/** Installs conda-forge packages, given as specs or as addresses, in a new folder. */
export async function condaCreate(
  folder: string,
  specs: string[],
  env?: Record<string, string>,
): Promise<void> {
  const args = ['create', '--yes', '--prefix', folder, ...CONDA_FORGE, ...specs];
  await micromamba(args, env).catch((error: unknown) => {
    throw /Could not solve/.test(messageOf(error)) ? notOffered(specs) : error;
  });
}

/** Installing by address skips a package's dependencies. */
export async function condaAddress(spec: string): Promise<string> {
  const answer = await micromamba(['search', '--json', ...CONDA_FORGE, spec]);
  const [found] = (JSON.parse(answer) as { result: { pkgs: { url: string }[] } }).result.pkgs;
  if (!found) throw notOffered([spec]);
  return found.url;
}
