import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { splitOf } from '#project/patients.ts';
import { compareOutlines } from '#shared/boundary/agreement.ts';
import { scratch } from '#test/support/scratch.ts';
import {
  dataFolder,
  importInto,
  listed,
  mask,
  newProject,
  picture,
  problemsOf,
  put,
  SIZE,
  stationOn,
  triangle,
} from './fixtures.ts';

test('keeps each source byte for byte, so the project outlives its folder', async () => {
  const { station } = await newProject();
  const data = dataFolder(2);
  expect(await importInto(station, data)).toMatchObject({ added: 2, refused: [], withoutPatient: 0 });
  rmSync(data, { recursive: true });

  const [{ id: imageId }] = await listed(station);
  expect(readFileSync(station.project.objects.pathOf(imageId))).toEqual(picture('case-0'));
  expect(await station.call('pixels', { imageId })).toMatchObject(SIZE);
  expect((await station.call('pixels', { imageId, maxSize: 64 })).height).toBe(64);
  expect([...(await station.call('thumbnail', { imageId })).subarray(0, 2)]).toEqual([0xff, 0xd8]);
  expect((await station.call('case', { imageId })).siblings.map(({ name }) => name)).toEqual(['case-1.pgm']);
});

test('turns each reader’s mask into a signed label that keeps its file, and adds nothing the second time', async () => {
  const { station } = await newProject();
  const data = dataFolder(2, { ana: 40, ben: 41 });
  expect(await importInto(station, data)).toMatchObject({ added: 2, labels: 4 });
  const before = await station.call('verifyProject');
  expect(await importInto(station, data, data)).toMatchObject({ added: 0, labels: 0, refused: [] });
  expect(await station.call('verifyProject')).toEqual(before);

  const [{ reads, final }] = station.project.labels.signedImages();
  const ana = reads.find(({ readerName }) => readerName === 'ana')!;
  expect(readFileSync(station.project.objects.pathOf(ana.origin!.digest))).toEqual(mask(40));
  expect(compareOutlines(ana.outline, triangle(40), { size: SIZE, spacing: null }).dice).toBeGreaterThan(
    0.98,
  );
  expect(final?.basis).toBe('consensus');
});

test('a mask that was changed becomes its reader’s next revision', async () => {
  const { station, ids } = await newProject(1, { '': 40 });
  await importInto(station, dataFolder(1, { '': 60 }));
  const [newer, older] = await station.call('history', { imageId: ids[0] });
  expect(newer.parents).toEqual([older.id]);
  expect(station.project.labels.of(ids[0]).final?.outline.x[0]).toBeCloseTo(60, 0);
});

test('finds the masks of a DATA folder below the folder that was named', async () => {
  const { station } = await newProject();
  const top = scratch();
  put(join(top, 'site/train/images/a.pgm'), picture('a'));
  put(join(top, 'site/train/masks/a.pgm'), mask(40));
  expect(await importInto(station, top)).toMatchObject({ added: 1, labels: 1, withoutPatient: 1 });
});

describe('a DATA folder gives the same labels', () => {
  const whole = { added: 2, labels: 4, withoutPatient: 0, refused: [], notes: [] };

  test('as a zip archive', async () => {
    const data = dataFolder(2, { ana: 40, ben: 41 });
    const files = readdirSync(data, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.includes('.'),
    );
    const zip = zipSync(
      Object.fromEntries(files.map((name) => [`set/${name}`, readFileSync(join(data, name))])),
    );
    const { station } = await newProject();
    expect(await importInto(station, put(join(scratch(), 'set.zip'), zip))).toMatchObject(whole);
  });

  test('when its parts are named one by one, and not when its masks are named alone', async () => {
    const data = dataFolder(2, { ana: 40, ben: 41 });
    const { station } = await newProject();
    expect(await importInto(station, join(data, 'masks'))).toMatchObject({
      added: 0,
      refused: [{ cause: expect.stringMatching(/whole folder/) }],
    });
    expect(await importInto(station, ...readdirSync(data).map((name) => join(data, name)))).toMatchObject(
      whole,
    );
  });
});

test('names each mask that finds no image or is in doubt, and takes the rest', async () => {
  const data = dataFolder(5, { '': 40 });
  renameSync(join(data, 'masks/case-1.pgm'), join(data, 'masks/case-1_mask.pgm'));
  put(join(data, 'masks/case-2.png'), mask(50));
  put(
    join(data, 'masks/case-3.pgm'),
    mask(40).map((byte, i) => (i < 16 ? byte : 255 - byte)),
  );
  put(join(data, 'manifest.csv'), 'file,laterality\ncase-4.pgm,sideways');
  const { labels, refused } = await importInto((await newProject()).station, data);
  expect(labels).toBe(1);
  expect(refused.map(({ path, cause }) => `${relative(data, path)} ${cause}`)).toEqual([
    expect.stringMatching(/images.case-4.*sideways/),
    expect.stringMatching(/case-1_mask.*left out/),
    expect.stringMatching(/case-2.pgm.*two masks/),
    expect.stringMatching(/case-2.png.*two masks/),
    expect.stringMatching(/case-3.*Invert it/),
    expect.stringMatching(/case-4.*left out/),
  ]);
});

test('a mask that no outline fits is kept, and left out of training', async () => {
  const data = dataFolder(1);
  const split = mask(90);
  for (let row = 0; row < 30; row++) split.subarray(-SIZE.width * (SIZE.height - row)).fill(0, 20, 50);
  put(join(data, 'masks/case-0.pgm'), split);
  const { station } = await newProject();
  expect(await importInto(station, data)).toMatchObject({
    labels: 1,
    notes: [{ cause: expect.stringMatching(/not shaped like/) }],
  });
  const [{ final }] = station.project.labels.signedImages();
  expect(final?.leaveOut).toBe('other');
});

test('a later manifest moves no image to another patient, and the report says so', async () => {
  const { station, ids } = await newProject(1);
  const data = dataFolder(1);
  put(join(data, 'manifest.csv'), 'file,patient\ncase-0.pgm,Other');
  expect((await importInto(station, data)).notes).toMatchObject([
    { cause: expect.stringMatching(/keeps the patient/) },
  ]);
  expect(station.project.images.get(ids[0]).facts.patientId).toBe('Müller-0');
});

test('names each file that it refuses, keeps nothing of it, and goes on', async () => {
  const { station, folder } = await newProject();
  const data = dataFolder(2, { '': 40 });
  put(join(data, 'images/cut.pgm'), picture('cut').subarray(0, 100));
  put(join(data, 'masks/case-1.pgm'), mask(10, { width: 20, height: 20 }));
  const report = await importInto(station, data, join(data, 'absent'));
  expect(report).toMatchObject({ added: 2, labels: 1 });
  expect(report.refused.map(({ cause }) => cause)).toEqual([
    expect.stringMatching(/no such file/),
    expect.stringMatching(/truncated/),
    expect.stringMatching(/20 × 20, and its image is 96 × 128/),
  ]);
  expect(
    readdirSync(folder, { recursive: true }).filter((name) => /[0-9a-f]{64}$|scratch\//.test(String(name))),
  ).toHaveLength(3);
});

test('leaves out images whose manifest is unreadable, rather than fix their split without their patient', async () => {
  const { station } = await newProject();
  const data = dataFolder(2);
  put(join(data, 'manifest.csv'), 'name,who\nx,y');
  expect(await importInto(station, data)).toMatchObject({
    added: 0,
    refused: [{ cause: expect.stringMatching(/left out/) }],
  });
});

test('does not import its own files when it lies inside the folder', async () => {
  const data = dataFolder(1, { '': 40 });
  const station = await stationOn(join(data, 'project'));
  await importInto(station, data);
  expect(await importInto(station, data)).toMatchObject({ added: 0, duplicates: 1 });
});

test('says why it takes no image that was put inside its own folder', async () => {
  const { station, folder } = await newProject();
  const path = put(join(folder, 'new', 'a.pgm'), picture('a'));
  expect(await importInto(station, folder, path)).toMatchObject({
    added: 0,
    refused: [{ path, cause: expect.stringContaining('Move it out') }],
  });
});

test('mends a missing or damaged copy when the file is imported again', async () => {
  const { station, ids } = await newProject(2);
  rmSync(station.project.objects.pathOf(ids[0]));
  put(station.project.objects.pathOf(ids[1]), picture('case-x'));
  await expect(station.call('pixels', { imageId: ids[0] })).rejects.toThrow(/Import the file again/);
  await importInto(station, dataFolder(2));
  expect(await problemsOf(station)).toEqual([]);
});

test('a cancelled import keeps what was in by then', async () => {
  const { station } = await newProject();
  station.subscribe((event) => event === 'caseChanged' && void station.call('cancelImport'));
  const { added, cancelled } = await importInto(station, dataFolder(60));
  expect(cancelled).toBe(true);
  expect(await listed(station)).toHaveLength(added);
  expect(added).toBeGreaterThan(0);
});

test('a patient has one split in every project, which is part of the format', async () => {
  const splits = async (first: number) => {
    const { station } = await newProject();
    await importInto(station, dataFolder(24 - first, { '': 40 }, first));
    return new Map([...station.project.labels.signedImages()].map(({ image, split }) => [image.name, split]));
  };
  const [all, some] = [await splits(0), await splits(13)];
  for (const [name, split] of some) expect(all.get(name)).toBe(split);
  for (let i = 0; i < 24; i += 2) expect(all.get(`case-${i}.pgm`)).toBe(all.get(`case-${i + 1}.pgm`));
  expect(['b3333333', 'b3333334', 'd9999999', 'd999999a'].map(splitOf)).toEqual([
    'train',
    'validation',
    'validation',
    'test',
  ]);
});

test('every file and folder is private to its user', async () => {
  const { folder } = await newProject(1, { '': 40 });
  const paths = [
    folder,
    ...readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))),
  ];
  expect(existsSync(join(folder, 'project.sqlite-wal'))).toBe(true);
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('refuses to make a project among other files', async () => {
  await expect(stationOn(dataFolder(1))).rejects.toThrow(/holds other files/);
});
