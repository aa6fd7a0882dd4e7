// Behind every npm script. It is JavaScript because it runs in a bare clone, under a Node that cannot
// read TypeScript: it installs the npm packages, and leaves the rest to tasks.ts.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// Under these, npm would silently leave out the build tools' binaries.
if (!process.features.require_module) {
  console.error(`Pecline's set-up needs Node 20.19, or 22.12 or later; this is ${process.versions.node}.`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {};
}

function packagesAreCurrent() {
  // `npm ci` would empty the folder behind a link, which belongs to another checkout.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional, peer }]) =>
      !path || optional || peer || installed[path]?.version === version,
  );
}

if (!packagesAreCurrent()) {
  console.error('npm packages: installing');
  const command =
    'npm ci --prefix=. --global=false --dry-run=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  if (spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

if (!process.features.typescript) (await import('tsx/esm/api')).register();
await import('./tasks.ts');
