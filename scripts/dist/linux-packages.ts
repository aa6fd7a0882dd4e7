import { chmod, cp, mkdir, stat, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { runProgram } from '#platform/setup/run-program.ts';
import { withStaging } from '#platform/setup/staging.ts';
import { step } from '#platform/setup/step.ts';
import { WINDOW_NEEDS } from '#platform/setup/system-packages.ts';
import manifest from '../../package.json' with { type: 'json' };

const { name, version, description, author } = manifest;
/** What Node asks for. WebGPU needs 2.34, and is passed over without it. */
const GLIBC = 'libc6 (>= 2.28)';

async function sizeInKiB(folder: string): Promise<number> {
  return Number.parseInt(await runProgram('du', ['-sk', '--apparent-size', folder]));
}

async function packArchive(unpacked: string, file: string, level: string): Promise<void> {
  const rename = `--transform=s,^${basename(unpacked)},${name}-${version},S`;
  const args = ['-cJf', file, '--owner=0', '--group=0', rename, '-C', dirname(unpacked), basename(unpacked)];
  await runProgram('tar', args, { env: { XZ_OPT: `--x86 --lzma2=preset=${level} -T0` } });
}

async function packDeb(unpacked: string, file: string, level: string): Promise<void> {
  const control = {
    Package: name,
    Version: version,
    Architecture: 'amd64',
    Maintainer: author,
    Section: 'science',
    Priority: 'optional',
    'Installed-Size': await sizeInKiB(unpacked),
    Depends: [GLIBC, ...Object.values(WINDOW_NEEDS)].join(', '),
    Recommends: 'libvulkan1',
    Description: `pectoral muscle outlines on mammograms, for research\n ${description}`,
  };
  await withStaging(dirname(file), async (root) => {
    await cp(unpacked, join(root, 'opt/pecline'), { recursive: true, verbatimSymlinks: true });
    await cp('packaging/linux/pecline.desktop', join(root, 'usr/share/applications/pecline.desktop'));
    await cp('assets/icon.svg', join(root, 'usr/share/icons/hicolor/scalable/apps/pecline.svg'));
    await mkdir(join(root, 'usr/bin'));
    await symlink('/opt/pecline/pecline', join(root, 'usr/bin/pecline'));
    await mkdir(join(root, 'DEBIAN'));
    const fields = Object.entries(control).map(([key, value]) => `${key}: ${value}\n`);
    await writeFile(join(root, 'DEBIAN/control'), fields.join(''));
    await openToAll(root);
    // Chromium's sandbox needs this where ordinary users may not make namespaces.
    await chmod(join(root, 'opt/pecline/chrome-sandbox'), 0o4755);
    await runProgram('dpkg-deb', ['--root-owner-group', '-Zxz', `-z${level}`, '--build', root, file]);
  });
}

/** Whatever the builder's umask was. */
async function openToAll(folder: string): Promise<void> {
  await runProgram('chmod', ['-R', 'a+rX,go-w', folder]);
}

/** electron-builder's own archive and deb targets download tools; tar and dpkg-deb need no network. */
export async function packLinux(unpacked: string, level: string): Promise<void> {
  const archive = join(dirname(unpacked), `${name}-${version}-linux-x64.tar.xz`);
  const deb = join(dirname(unpacked), `${name}_${version}_amd64.deb`);
  await openToAll(unpacked);
  await step('Archive', () => packArchive(unpacked, archive, level));
  await step('Debian package', () => packDeb(unpacked, deb, level));
  console.log(`${unpacked}: ${Math.round((await sizeInKiB(unpacked)) / 1024)} MiB`);
  for (const file of [archive, deb])
    console.log(`${file}: ${Math.round((await stat(file)).size / 2 ** 20)} MiB`);
}
