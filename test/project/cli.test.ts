import { existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMask } from '#imaging/raster/read-mask.ts';
import { pecline } from '#test/support/cli.ts';
import { scratch } from '#test/support/scratch.ts';
import { addReaders, become, dataFolder, mask, newProject, put } from './fixtures.ts';

async function printed(...args: string[]) {
  const { code, stdout, stderr } = await pecline(args);
  expect(code, stderr).toBe(0);
  expect(stderr, 'what a script would log').not.toMatch(/ller-|case-/);
  return JSON.parse(stdout);
}

test('a DATA folder goes in, is counted and checked, and its masks come back out', async () => {
  const [folder, out] = [join(scratch(), 'new', 'project'), scratch()];
  const data = dataFolder(3, { ana: 40, ben: 60 });
  put(join(data, 'images', 'notes.txt'), 'no image');
  expect(await printed('import', folder, data)).toMatchObject({ added: 3, labels: 6 });
  expect(await printed('status', folder)).toMatchObject({ images: 3, signed: 3, disputed: 3 });
  expect(await printed('verify', folder)).toMatchObject({ images: 3, revisions: 6, problems: 0 });
  await printed('export', folder, '--format', 'masks', '--out', out);
  const [name] = readdirSync(join(out, 'images'));
  const masks = readdirSync(join(out, 'masks')).map((reader) =>
    readFileSync(join(out, 'masks', reader, name)),
  );
  expect(new Set(await Promise.all(masks.map(readMask)))).toEqual(
    new Set(await Promise.all([mask(40), mask(60)].map(readMask))),
  );
});

test('a failure exits with 1 and names its cause, and wrong usage with 2', async () => {
  const { station, folder, ids } = await newProject(1);
  truncateSync(station.project.objects.pathOf(ids[0]), 50);
  const absent = join(scratch(), 'absent');
  for (const [args, code, cause] of [
    [['verify', folder], 1, /case-0.pgm, is damaged/],
    [['status', absent], 1, /not a Pecline project/],
    [['import', put(join(scratch(), 'file'), ''), absent], 1, /is a file/],
    [['backup', folder, scratch()], 1, /is a folder/],
    [['merge', folder, absent, scratch()], 1, /no such file.*\n.*is one file/],
    [['import', scratch(), folder], 1, /This is a project/],
    [['protocol', folder, '--min-dice', '90'], 2, /from 0 to 1/],
  ] as const) {
    const run = await pecline([...args]);
    expect(run).toMatchObject({ code, stderr: expect.stringMatching(cause) });
    expect(run.stderr).not.toMatch(/^\s+at /m);
  }
  expect(existsSync(absent)).toBe(false);
});

test('a lead sets up a blind double read, which the command line keeps to as well', async () => {
  const { station, folder } = await newProject(1, { ana: 40 });
  await become(station, (await addReaders(station, ['Cy']))[0]);
  expect(await printed('readers', folder, 'Ben', '--role', 'radiologist')).toContainEqual(
    expect.objectContaining({ name: 'Ben', role: 'radiologist' }),
  );
  expect(await printed('protocol', folder, '--reads-per-image', '2')).toMatchObject({
    readsPerImage: 2,
    blind: true,
    hideModel: false,
  });
  expect(await printed('worklist', folder, '--filter', 'todo')).toMatchObject({ reads: 1, readsNeeded: 2 });
  expect(await printed('history', folder, 'case-0.pgm', '--reader', 'ben')).toEqual([]);
  expect(await printed('history', folder, 'case-0.pgm', '--reader', 'ana')).toMatchObject([
    { method: 'imported', origin: { name: 'case-0.pgm' } },
  ]);
  expect((await printed('agreement', folder)).readers).toMatchObject([{ reader: 'ana', reads: 1 }]);
});

test('a purge says what it would remove, and does it only for a lead who says yes', async () => {
  const { station, folder } = await newProject(3, { ana: 40 });
  const purge = ['purge', folder, 'Müller-0', '--reason', 'wrong-import'];
  expect((await pecline(purge)).stderr).toMatch('2 images and 2 labels');
  expect((await pecline([...purge, '--yes', '--reader', 'ana'])).stderr).toMatch('takes a lead');
  expect(station.project.images.count()).toBe(3);
  expect(await printed(...purge, '--yes')).toEqual({ images: 2, revisions: 2 });
});
