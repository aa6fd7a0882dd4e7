import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliPath, pecline } from '#test/support/cli.ts';
import { scratch } from '#test/support/scratch.ts';
import { dataFolder, importInto, newProject, problemsOf, reading, stationOn } from './fixtures.ts';
import { killImportsAndSigners, killTraining, phantomProject } from './hardship/kills.ts';
import { busyStation, start } from './hardship/processes.ts';

describe('nothing that was acknowledged is lost to a kill', () => {
  test('in import or signing', async () => {
    const { folder } = await killImportsAndSigners(4, 'quick');
    expect((await stationOn(folder)).project.images.count()).toBeGreaterThan(4);
  });

  test('in retraining', async () => {
    const folder = await phantomProject();
    await killTraining(folder, 1, 1000);
    expect(await (await stationOn(folder)).call('verifyProject')).toMatchObject({ images: 4, problems: [] });
  });
});

describe('two processes', () => {
  test('can create one project and import into it at once', async () => {
    const [folder, data] = [join(scratch(), 'project'), dataFolder(20, { ana: 40 })];
    const runs = await Promise.all([1, 2].map(() => pecline(['import', folder, data])));
    expect(runs.map(({ code }) => code)).toEqual([0, 0]);
    expect(await (await stationOn(folder)).call('verifyProject')).toMatchObject({
      images: 20,
      revisions: 20,
      auditHeads: { length: 1 },
      problems: [],
    });
  });

  test('can sign at once, though one of them never pauses', async () => {
    const { station, folder, ids } = await newProject(50);
    const other = start(busyStation(folder));
    await other.says(/\n/);
    for (const imageId of ids.slice(0, 10)) await station.call('sign', { imageId, reading: reading(40) });
    other.kill();
    const { lines } = await other.ended;
    const { revisions, problems } = await station.call('verifyProject');
    expect(problems).toEqual([]);
    expect(revisions).toBeGreaterThanOrEqual(lines.length + 10);
  });

  test('still see each other after one has imported the folder that holds the project', async () => {
    const data = dataFolder(2);
    const folder = join(data, 'project');
    const station = await stationOn(folder);
    await importInto(station, data, folder, join(folder, 'project.sqlite'));
    // Had that dropped the locks, this would think itself the last to leave, and delete the journal.
    await pecline(['status', folder]);
    await station.call('sign', { imageId: station.project.cases.ids('all')[0], reading: reading(40) });
    expect(JSON.parse((await pecline(['status', folder])).stdout)).toMatchObject({ images: 2, signed: 1 });
  });
});

const canMount = spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'none', scratch()]).status === 0;
if (!canMount) console.warn('Skipping the test of a full disk: this user cannot make a mount namespace.');

/** A real file system of 4 MB, which only the commands given to `on` see at `folder`. */
async function smallDisk() {
  const folder = scratch();
  const script = 'mount -t tmpfs -o size=4m none "$0" && echo mounted && cat';
  const holder = start(['unshare', '-Urm', 'sh', '-c', script, folder]);
  await holder.says(/mounted/);
  const on = (...command: string[]) =>
    start(['nsenter', `--target=${holder.pid}`, '-U', '-m', '--preserve-credentials', ...command]).ended;
  return { folder, on, fromOutside: `/proc/${holder.pid}/root${folder}` };
}

test.skipIf(!canMount)('a full disk is named as the cause, and loses nothing', async () => {
  const disk = await smallDisk();
  const [folder, ballast] = [join(disk.folder, 'project'), join(disk.fromOutside, 'ballast')];
  const run = (...args: string[]) => disk.on(process.execPath, cliPath, ...args);
  const full = { code: 1, stderr: expect.stringMatching(/(disk is full|may be full).*\n$/) };
  writeFileSync(ballast, Buffer.alloc(2 ** 21));
  expect(await run('import', folder, dataFolder(4, { ana: 40 }))).toMatchObject({ code: 0 });

  const importer = await disk.on(...busyStation(folder, dataFolder(200, { ana: 40 }, 4)));
  const signer = await disk.on(...busyStation(folder));
  expect([importer, signer]).toMatchObject([full, full]);
  expect(await run('backup', folder, join(disk.folder, 'backup'))).toMatchObject(full);
  expect(readdirSync(disk.fromOutside).sort()).toEqual(['ballast', 'project']);

  rmSync(ballast);
  const later = await disk.on(...busyStation(folder));
  expect(later.lines.length).toBeGreaterThan(0);
  const moved = join(scratch(), 'project');
  cpSync(join(disk.fromOutside, 'project'), moved, { recursive: true });
  const station = await stationOn(moved);
  expect(importer.lines.filter((id) => !station.project.images.has(id))).toEqual([]);
  expect([...signer.lines, ...later.lines].filter((id) => !station.project.labels.bodyOf(id))).toEqual([]);
  expect(await problemsOf(station)).toEqual([]);
});
