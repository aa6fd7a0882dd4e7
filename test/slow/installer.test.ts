import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { appRoot } from '#platform/app-paths.ts';
import { runProgram } from '#platform/setup/run-program.ts';
import { pecline as peclineHere } from '#test/support/cli.ts';
import { offlineSite } from '#test/support/offline-site.ts';
import { writePhantomData } from '#test/support/phantom-data.ts';
import { scratch } from '#test/support/scratch.ts';
import manifest from '../../package.json' with { type: 'json' };

const SLOWLY = { timeout: 300_000, interval: 1000 };
const UNPACKED = `pecline-${manifest.version}`;

/** PECLINE_INSTALLERS names a folder of installers to test instead of new ones. */
const installers = process.env.PECLINE_INSTALLERS ?? join(appRoot, 'dist');
const installer = (pattern) => globSync(join(installers, pattern))[0];

const site = offlineSite();
const onSite = (...command) => runProgram(site.shell, command);
const pecline = (...args) => onSite(`${UNPACKED}/pecline`, ...args);
const answer = async (...args) => JSON.parse(await pecline(...args));
const filesIn = (folder, pattern) => globSync(join(site.folder, folder, pattern));

beforeAll(async () => {
  if (!process.env.PECLINE_INSTALLERS) {
    await runProgram(process.execPath, ['scripts/dist/main.ts'], { cwd: appRoot });
  }
  await runProgram('cp', [installer('*.tar.xz'), join(site.folder, 'pecline.tar.xz')]);
  await onSite('tar', '-xf', 'pecline.tar.xz');
  await pecline('phantoms', 'images', '--count=4');
});

// These follow one site's first day, in order.
describe('the archive, at a site with no network', () => {
  it('is run by an ordinary user with no route out, and no Node, conda or checkout in reach', async () => {
    expect(await onSite('id', '-u')).not.toBe('0\n');
    expect((await onSite('cat', '/proc/net/dev')).match(/\w+:/g)).toEqual(['lo:']);
    for (const tool of ['node', 'npm', 'micromamba', 'g++']) {
      await expect(onSite(tool, '--version'), tool).rejects.toThrow(/No such file|Permission denied/);
    }
    await expect(onSite('ls', appRoot)).rejects.toThrow('No such file');
  });

  it('runs on TensorFlow', async () => {
    expect((await answer('doctor')).backend).toBe('tensorflow');
  });

  it.each(['tensorflow', 'wasm'])('segments on %s', async (backend) => {
    await pecline('segment', 'images', '--out', backend, '--backend', backend);
    expect(filesIn(backend, '*.mask.png')).toHaveLength(4);
  });

  it('has kept all that its packages load', async () => {
    const app = `${UNPACKED}/resources/app`;
    const script = 'for (const name of process.argv.slice(1)) await import(name); console.log("loaded")';
    const command = [
      'runtimes/node',
      '--input-type=module',
      '--eval',
      script,
      ...Object.keys(manifest.dependencies),
    ];
    expect(await onSite('env', '--chdir', app, ...command)).toBe('loaded\n');
  });

  it('reads compressed DICOM', async () => {
    const [plain] = filesIn('images', '*.dcm');
    await runProgram('dcmcjpeg', [plain, join(site.folder, 'jpeg.dcm')]);
    expect(await answer('inspect', 'jpeg.dcm')).toMatchObject({
      stored: (await answer('inspect', relative(site.folder, plain))).stored,
    });
  });

  it("opens its window in Chromium's sandbox, and saves the proposal that the reader accepts", async () => {
    await pecline('import', 'project', 'images');
    const window = spawn(site.shell, [`${UNPACKED}/pecline`, 'project'], { stdio: 'ignore' });
    onTestFinished(() => void window.kill());
    const accept = async () => {
      await runProgram('xdotool', ['mousemove', '900', '600', 'key', 'Return']);
      return (await answer('status', 'project')).signed;
    };
    await expect.poll(accept, SLOWLY).toBeGreaterThan(0);
    window.kill();
    await once(window, 'exit');
    expect((await answer('verify', 'project')).problems).toBe(0);
  });

  it('exports what was signed as DICOM', async () => {
    await pecline('export', 'project', '--format=seg', '--out=seg');
    expect(filesIn('seg', '**/*.dcm')).toHaveLength((await answer('status', 'project')).signed);
  });

  it('retrains on TensorFlow, and segments with the new model', async () => {
    await writePhantomData(join(site.folder, 'labelled'), 6);
    await pecline('import', 'project', 'labelled');
    const { id } = await answer('retrain', 'project', '--steps=4', '--no-promote');
    await pecline('models', 'export', 'project', id, 'new.pecline-model');
    await pecline('segment', 'images', '--out=retrained', '--model=new.pecline-model');
    const boundaryIn = (folder) => JSON.parse(readFileSync(filesIn(folder, '*.json').sort()[0], 'utf8')).x;
    expect(boundaryIn('retrained')).not.toEqual(boundaryIn('tensorflow'));
  });

  it('says why it is slower when TensorFlow is damaged, and takes a new one from a pack', async () => {
    rmSync(filesIn(UNPACKED, 'resources/app/runtimes/*/lib/libtensorflow.so*')[0]);
    expect(await answer('doctor')).toMatchObject({
      backend: 'wasm',
      why: expect.stringContaining('TensorFlow for CPU did not start'),
    });

    const pack = join(site.folder, 'cpu.tar.gz');
    expect(await peclineHere(['runtime', 'pack', '--kind=cpu', '--out', pack])).toMatchObject({ code: 0 });
    await pecline('runtime', 'install', 'cpu.tar.gz');
    await pecline('segment', 'images', '--out=from-pack', '--backend=tensorflow');
    expect(filesIn('from-pack', '*.mask.png')).toHaveLength(4);
  });
});

describe('the Debian package', () => {
  const root = scratch();
  beforeAll(() => runProgram('dpkg-deb', ['--extract', installer('*.deb'), root]));

  it('asks only for packages that apt has', async () => {
    expect(await runProgram('apt-get', ['install', '--simulate', installer('*.deb')])).toContain(
      'Inst pecline',
    );
  });

  it('holds a working command, a menu entry and an icon', async () => {
    const env = { PECLINE_CACHE: scratch() };
    const report = await runProgram(join(root, 'opt/pecline/pecline'), ['doctor'], { env });
    expect(JSON.parse(report).backend).toBe('tensorflow');
    expect(readdirSync(join(root, 'usr/bin'))).toEqual(['pecline']);
    expect(existsSync(join(root, 'usr/share/applications/pecline.desktop'))).toBe(true);
    expect(statSync(join(root, 'usr/share/icons/hicolor/scalable/apps/pecline.svg')).size).toBeGreaterThan(0);
  });

  it('gives the terms of what is bundled, and of what is installed beside it', () => {
    const notices = readFileSync(join(root, 'opt/pecline/THIRD-PARTY-NOTICES.md'), 'utf8');
    for (const name of ['react', 'cornerstone-core', 'dicom-parser', 'webgpu', '@tensorflow/tfjs-core']) {
      expect(notices).toContain(`## ${name} - `);
    }
  });
});
