import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { phantomOf } from '#imaging/phantom/phantom.ts';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { appRoot } from '#platform/app-paths.ts';
import { forwardOf } from '#shared/boundary/curve.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import { asFilm, FILM_LEFT, mirrored, phantom } from '#test/anatomy/pictures.ts';
import { diceOf } from '#test/boundary/outlines.ts';
import { pecline } from '#test/support/cli.ts';
import { dicomOf } from '#test/support/dicom.ts';
import { scratch } from '#test/support/scratch.ts';
import { folderOf, zipOf } from './pictures.ts';
import { maskAt, resultAt } from './results.ts';

const left = phantomOf({ patientId: 'segment', laterality: 'L', view: 'MLO' });
const tagged = (elements = {}) =>
  dicomOf(left.values, { Columns: left.size.width, BitsStored: 12, ViewPosition: 'MLO', ...elements });
const modified = (CodeValue: string) =>
  tagged({ ViewCodeSequence: [{ CodeValue: '399368009', ViewModifierCodeSequence: [{ CodeValue }] }] });
const [mlo, cc] = [await encodePng(phantom('MLO')), await encodePng(phantom('CC'))];

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(json|png)$/.test(name))
    .sort();

describe('the results of segment', () => {
  const notMlo = {
    cc,
    lateral: tagged({ ViewPosition: 'ML' }),
    spot: modified('399055006'),
    magnified: modified('399163009'),
    ct: tagged({ Modality: 'CT' }),
  };
  const flagged = {
    implant: tagged({ BreastImplantPresent: 'YES' }),
    displaced: modified('399209000'),
    'synthetic-2d': tagged({ ImageType: ['DERIVED', 'PRIMARY', 'TOMOSYNTHESIS', 'GENERATED_2D'] }),
    turned: tagged({ PatientOrientation: ['A', 'HR'] }),
  };
  const out = scratch();
  let folder: string;
  const result = (stem: string) => resultAt(join(out, stem));

  beforeAll(async () => {
    folder = folderOf({
      ...notMlo,
      ...flagged,
      'left.dcm': tagged(),
      right: await encodePng(mirrored(phantom('MLO'))),
      film: await encodePng(asFilm(phantom('MLO'))),
    });
    const { code, stderr } = await pecline(['segment', folder, '--out', out, '--alternatives', '3']);
    if (code !== 0) throw new Error(stderr);
  });

  it('name their source, and say whether the view was inferred', () => {
    expect(result('left')).toMatchObject({
      source: join(folder, 'left.dcm'),
      status: 'segmented',
      viewInferred: false,
      needsReview: expect.any(Boolean),
    });
    expect(result('right')).toMatchObject({ status: 'segmented', viewInferred: true });
  });

  it('give the chest wall in the stored image, inside it on film', () => {
    expect(result('left')).toMatchObject({ chestWall: 'left', chestWallX: 0 });
    expect(result('right')).toMatchObject({ chestWall: 'right', chestWallX: left.size.width / 2 });
    expect(result('film')).toMatchObject({ chestWall: 'left', chestWallX: FILM_LEFT });
  });

  it.each(['left', 'right', 'film'])('hold the boundary of %s inside its band, down past its tip', (stem) => {
    const { y, x, bandNear, bandFar, alternatives, chestWallX } = result(stem);
    const depth = (column: number) => forwardOf(result(stem)) * (column - chestWallX);
    expect(y).toEqual([...new Set(y)].sort((a, b) => a - b));
    expect([x, bandNear, bandFar, ...alternatives].map(({ length }) => length)).toEqual(
      Array(6).fill(y.length),
    );
    const outside = x.filter(
      (at, row) => depth(at) < depth(bandNear[row]) || depth(at) > depth(bandFar[row]),
    );
    expect(outside).toEqual([]);
    expect(depth(x[0])).toBeGreaterThan(0);
    expect(depth(x.at(-1)!)).toBeLessThanOrEqual(0);
  });

  it('have a mask of the source’s size, which is the boundary’s and lies on the muscle', () => {
    const mask = maskAt(join(out, 'left'));
    expect(mask).toMatchObject(left.size);
    expect(diceOf(mask, outlineToMask(result('left'), left.size))).toBeGreaterThan(0.999);
    expect(diceOf(mask, outlineToMask(left.outline!, left.size))).toBeGreaterThan(0.85);
  });

  it.each(Object.keys(notMlo))('give %s no muscle and no mask', (stem) => {
    expect(result(stem)).toMatchObject({ status: 'not-mlo', y: [], x: [], alternatives: [[], [], []] });
    expect(existsSync(join(out, `${stem}.mask.png`))).toBe(false);
  });

  it.each(Object.keys(flagged))('flag an MLO that is tagged %s', (stem) => {
    expect(result(stem)).toMatchObject({
      status: 'segmented',
      needsReview: true,
      reviewReasons: expect.arrayContaining([stem === 'displaced' ? 'implant' : stem]),
    });
  });
});

describe('segment', () => {
  it('mirrors folders and archives, gives every input a stem, and skips stray files', async () => {
    const folder = folderOf({
      '1.2.840.5': cc,
      'a-2.png': cc,
      'a.DCM': tagged(),
      'a.png': cc,
      'Müller/深/IM1': mlo,
      'disc.zip': await zipOf({ 'p/a.png': cc, 'readme.txt': 'text' }),
      'notes.txt': 'text',
      'Thumbs.db': '',
    });
    const out = join(scratch(), 'new', 'folder');
    const { code, stdout, stderr } = await pecline(['segment', folder, join(folder, 'a.png'), '--out', out]);
    expect(filesIn(out)).toEqual([
      '1.2.840.5.json',
      'Müller/深/IM1.json',
      'Müller/深/IM1.mask.png',
      'a-2.json',
      'a-3.json',
      'a-4.json',
      'a.json',
      'a.mask.png',
      'disc/p/a.json',
    ]);
    expect(['a', 'a-2', 'a-3', 'a-4', 'disc/p/a'].map((stem) => resultAt(join(out, stem)).source)).toEqual(
      ['a.DCM', 'a-2.png', 'a.png', 'a.png', 'disc.zip/p/a.png'].map((name) => join(folder, name)),
    );
    expect(JSON.parse(stdout)).toMatchObject({ segmented: 2, 'not-mlo': 5 });
    expect(stderr).toContain('7/7');
    expect(code).toBe(0);
  });

  it('names each file that fails with its cause, does the rest, and exits with 1', async () => {
    const folder = folderOf({
      'cut.dcm': tagged().subarray(0, 5000),
      'empty.png': '',
      'good.png': mlo,
      'tomo.dcm': tagged({ Modality: 'MG', NumberOfFrames: 40 }),
      'words.jpg': 'These are words.',
    });
    writeFileSync(Buffer.concat([Buffer.from(folder), Buffer.from('/caf\xe9.png', 'latin1')]), cc);
    const out = scratch();
    const { code, stderr } = await pecline(['segment', folder, join(folder, 'absent'), '--out', out]);
    const complaints = stderr.split('\n').filter((line) => line && !line.startsWith('Segmenting'));
    expect(complaints.sort()).toEqual(
      [
        /absent: .*no such file/,
        /caf.\.png: .*not valid UTF-8/,
        /cut\.dcm: .*truncated/,
        /empty\.png: .*empty/,
        /tomo\.dcm: .*tomosynthesis/,
        /words\.jpg: .*not a DICOM/,
      ].map((cause) => expect.stringMatching(cause)),
    );
    expect(filesIn(out)).toEqual(['good.json', 'good.mask.png']);
    expect(code).toBe(1);
  });

  it('may write beside its images again and again, and leaves no mask that has gone stale', async () => {
    const folder = folderOf({ 'a.png': cc, 'a.mask.png': mlo, 'a.json': '{}' });
    expect((await pecline(['segment', folder, '--out', folder])).code).toBe(0);
    expect(filesIn(folder)).toEqual(['a.json', 'a.png']);
    expect(resultAt(join(folder, 'a')).status).toBe('not-mlo');
  });

  it('says once that a model is no model', async () => {
    const folder = folderOf({ 'a.png': mlo, 'b.png': mlo, model: 'words' });
    const { code, stderr } = await pecline([
      'segment',
      folder,
      '--out',
      folder,
      '--model',
      join(folder, 'model'),
    ]);
    expect(stderr.match(/not a Pecline model/g)).toHaveLength(1);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(code).toBe(1);
  });

  it.each([
    [['a.png'], /--out/],
    [['--out', 'x'], /paths/],
    [['a.png', '--out', 'x', '--alternatives', 'few'], /whole number/],
    [['a.png', '--out', 'x', '--backend', 'cuda'], /tensorflow, webgpu, wasm/],
  ])('exits with 2 for %j', async (args, advice) => {
    expect(await pecline(['segment', ...args])).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(advice),
    });
  });
});

const SYSTEM_NODE = '/usr/bin/node';
const systemVersion = spawnSync(SYSTEM_NODE, ['--print', 'process.versions.node']).stdout?.toString() ?? '';
const hasOlderNode =
  parseInt(systemVersion) >= 20 && parseInt(systemVersion) < parseInt(process.versions.node);
if (!hasOlderNode) console.warn(`Skipping the commands under an older Node: ${SYSTEM_NODE} is not one.`);

it.skipIf(!hasOlderNode)(
  'segment and inspect run from any folder under the system’s older Node',
  async () => {
    const cwd = folderOf({ 'a.dcm': tagged() });
    const run = (...args: string[]) =>
      promisify(execFile)(SYSTEM_NODE, [join(appRoot, 'bin/pecline.js'), ...args], { cwd });
    await run('segment', 'a.dcm', '--out', '.');
    expect(JSON.parse(readFileSync(join(cwd, 'a.json'), 'utf8'))).toMatchObject({
      source: 'a.dcm',
      status: 'segmented',
    });
    expect(JSON.parse((await run('inspect', 'a.dcm')).stdout)).toMatchObject(left.size);
    await expect(run('inspect', 'a.json')).rejects.toMatchObject({ code: 1 });
  },
);
