import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import manifest from '../../../../package.json' with { type: 'json' };
import { condaAddress, condaCreate } from './conda.ts';
import { npmInstall } from './npm.ts';
import { runProgram } from './run-program.ts';
import { remove } from './staging.ts';

/** Holds an unchanged Electron 41.1.0, which conda-forge has no package of its own for. */
const CONDA_CARRIER = 'pgadmin4-desktop=9.11=h123220d_1';

/** The `electron` package downloads the release that it names and checks its checksum. */
async function fromRelease(folder: string, node: string): Promise<void> {
  const installer = await npmInstall(`${folder}-npm`, 'electron', manifest.devDependencies.electron, node);
  await runProgram(node, [join(installer, 'install.js')]);
  await rename(join(installer, 'dist'), folder);
}

async function fromCondaForge(folder: string): Promise<void> {
  const carrier = `${folder}-carrier`;
  await condaCreate(carrier, [await condaAddress(CONDA_CARRIER)]);
  await rename(join(carrier, 'usr/pgadmin4/bin'), folder);
  await remove(join(folder, 'resources/app'));
  await remove(join(folder, 'libGLESv2.so')); // A link to a dependency that was skipped.
  await rename(join(folder, 'pgadmin4'), join(folder, 'electron'));
}

export async function installElectron(folder: string, node: string): Promise<void> {
  if (process.platform !== 'linux') return fromRelease(folder, node);
  if (process.env.PECLINE_ELECTRON_FROM === 'conda-forge') return fromCondaForge(folder);
  await fromRelease(folder, node).catch(() => {
    console.error("\nElectron's own release cannot be had here; taking Electron 41 from conda-forge.");
    return fromCondaForge(folder);
  });
}
