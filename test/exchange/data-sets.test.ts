import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { readImage } from '#imaging/read-image.ts';
import { readDataFolder } from '#imaging/sources/data-folder.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import {
  addReaders,
  become,
  dataFolder,
  importInto,
  listed,
  newProject,
  put,
  reading,
  signAs,
  SIZE,
  triangle,
} from '#test/project/fixtures.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';
import { scratch } from '#test/support/scratch.ts';
import { dice, exported, mammogram, phantom, projectWith, propose, TRUTH } from './site.ts';

const signed = reading(0, { outline: TRUTH });
const truthMask = outlineToMask(TRUTH, phantom.size).pixels;
const shapeOf = (files: string[]) => files.map((name) => name.replace(/[a-z]{12}-[a-z]{8}/, '*'));

test("one reader's masks come back as a DATA folder that imports to the same labels and patients", async () => {
  const { station } = await newProject(3, { '': 40 });
  const { out, files, levels, rows } = await exported(station, { format: 'masks' });
  expect(shapeOf(files)).toEqual([
    ...Array(3).fill('images/*.png'),
    'manifest.csv',
    ...Array(3).fill('masks/*.png'),
  ]);
  expect(dice(await levels(files.at(-1)!), outlineToMask(triangle(40), SIZE).pixels)).toBe(1);
  expect(rows('manifest.csv')[0]).toMatchObject({ view: 'MLO', mm_per_px: '0.5', label: 'signed' });
  expect(new Set(rows('manifest.csv').map(({ patient }) => patient)).size).toBe(2);
  expect(await importInto((await newProject()).station, out)).toMatchObject({
    labels: expect.toSatisfy((n) => n > 0),
    withoutPatient: 0,
    refused: [],
  });
});

test('several readers get a folder each, and only a settled image a final mask', async () => {
  const { station } = await newProject(1, { ann: 40, bob: 42 });
  await importInto(station, dataFolder(1, { ann: 40, bob: 80 }, 1));
  const { out, files, levels } = await exported(station, { format: 'masks', identified: true });
  expect(files.filter((name) => !name.startsWith('images'))).toEqual([
    'final/case-0.mask.png',
    'manifest.csv',
    ...['ann/case-0', 'ann/case-1', 'bob/case-0', 'bob/case-1'].map((name) => `masks/${name}.png`),
  ]);
  expect(dice(await levels('masks/bob/case-1.png'), outlineToMask(triangle(80), SIZE).pixels)).toBe(1);
  expect(
    dice(await levels('final/case-0.mask.png'), outlineToMask(triangle(41), SIZE).pixels),
  ).toBeGreaterThan(0.99);
  expect((await readDataFolder(out)).map(({ finalMask }) => finalMask)).toEqual([
    `${out}/final/case-0.mask.png`,
    null,
  ]);
  const coco = await exported(station, { format: 'coco' });
  expect(coco.report).toMatchObject({
    images: 1,
    skipped: [{ path: 'case-1.pgm', cause: 'It awaits adjudication.' }],
  });
  expect((await importInto((await newProject()).station, out)).refused).toEqual([]);
});

test('a mask that no outline can hold comes back exactly', async () => {
  const data = dataFolder(1);
  const pixels = Uint8Array.from({ length: SIZE.width * SIZE.height }, (_, i) =>
    i % 7 < 3 && i > 900 ? 255 : 0,
  );
  put(join(data, 'masks', 'case-0.png'), await encodePng({ ...SIZE, pixels }));
  const { station } = await newProject();
  await importInto(station, data);
  const { files, levels } = await exported(station, { format: 'masks' });
  expect(dice(await levels(files.at(-1)!), pixels)).toBe(1);
});

test.skipIf(!hasRealData)('real films and their masks come back with the masks whole', async () => {
  const { station } = await newProject();
  await importInto(station, realData('ddsm', 'test'));
  const key = (await exported(station, { format: 'csv', identified: true })).rows('measures.csv');
  const { levels } = await exported(station, { format: 'masks' });
  expect(key).toHaveLength(10);
  for (const { file, pseudonym } of key) {
    const original = await readImage(readFileSync(realData('ddsm', 'test', 'masks', file)));
    expect(dice(await levels(`masks/${pseudonym}.png`), original.image.levels)).toBe(1);
  }
});

test("readers' names and file names cannot leave the folder, or overwrite each other", async () => {
  const { station, ids } = await projectWith({ 'a/CON.dcm': mammogram(1), 'b/con.dcm': mammogram(2) });
  for (const reader of await addReaders(station, ['../..', 'lead'], ['..\\..', 'lead'])) {
    for (const id of ids) await signAs(station, reader, id, signed);
  }
  const { files } = await exported(station, { format: 'masks', identified: true });
  const masks = files.filter((name) => name.startsWith('masks')).map((name) => name.toLowerCase());
  expect(masks.sort()).toEqual(
    ['_._._-2/_con-2', '_._._-2/_con', '_._._/_con-2', '_._._/_con'].map((name) => `masks/${name}.png`),
  );
});

test('drafts never leave, and predictions only when asked for, marked and outside the labels', async () => {
  const { station, ids } = await projectWith({ 'a.dcm': mammogram(1), 'b.dcm': mammogram(2) });
  for (const id of ids) propose(station, id);
  await station.call('sign', { imageId: ids[0], reading: signed });
  await station.call('saveDraft', {
    imageId: ids[1],
    draft: { ...reading(50), band: null, unpinnedX: [50, 0] },
  });
  for (const format of ['masks', 'coco', 'csv', 'muscle-removed', 'seg', 'gsps', 'sr'] as const) {
    const [without, asked] = [
      await exported(station, { format }),
      await exported(station, { format, predictions: true }),
    ];
    expect([without.report, asked.report]).toMatchObject([
      { images: 1, predictions: 0 },
      { images: 2, predictions: 1 },
    ]);
    const isMarked = ({ files, read }: typeof asked) =>
      files.some((name) => /unsigned/.test(name + read(name).toString()));
    expect([isMarked(without), isMarked(asked)]).toEqual([false, true]);
  }
  const { out, levels } = await exported(station, { format: 'masks', predictions: true, identified: true });
  expect(dice(await levels('unsigned-predictions/b.mask.png'), truthMask)).toBeGreaterThan(0.999);
  expect((await importInto((await newProject()).station, out)).labels).toBe(1);
});

test('no muscle is an empty mask; another view, and an image left out of training, are skipped', async () => {
  const { station, ids } = await newProject(3);
  await station.call('sign', { imageId: ids[0], reading: reading(40, { finding: 'no-muscle' }) });
  await station.call('sign', { imageId: ids[1], reading: reading(40, { finding: 'not-mlo' }) });
  await station.call('sign', { imageId: ids[2], reading: reading(40, { leaveOut: 'implant' }) });
  const { report, files, levels } = await exported(station, { format: 'masks' });
  expect(report.skipped.map(({ cause }) => cause).sort()).toEqual([
    'A reader left it out of training (implant).',
    'It is not an MLO.',
  ]);
  expect(new Set(await levels(files.at(-1)!))).toEqual(new Set([0]));
  const findings = (await exported(station, { format: 'csv' }))
    .rows('measures.csv')
    .map(({ finding }) => finding);
  expect(findings.sort()).toEqual(['no-muscle', 'not-mlo', 'segmented']);
});

test('COCO has the polygon, its area and its box', async () => {
  const { station, ids } = await newProject(1);
  await station.call('sign', { imageId: ids[0], reading: reading(40) });
  const { read, files } = await exported(station, { format: 'coco' });
  const { images, annotations } = JSON.parse(read('annotations.json').toString());
  expect(files).toEqual(['annotations.json', `images/${images[0].file_name}`]);
  expect(images).toMatchObject([{ id: 1, ...SIZE }]);
  expect(annotations).toMatchObject([
    { image_id: 1, area: 1600, bbox: [0, 0, 40, 80], segmentation: [[0, 0, 40, 0, 0, 80]] },
  ]);
});

test('measures are in millimetres, with intervals for a prediction alone', async () => {
  const { station, ids } = await projectWith({ 'a.dcm': mammogram(1), 'b.dcm': mammogram(2) });
  for (const id of ids) propose(station, id);
  await station.call('sign', { imageId: ids[0], reading: reading(40) });
  const [label, prediction] = (
    await exported(station, { format: 'csv', predictions: true, identified: true })
  ).rows('measures.csv');
  expect(label).toMatchObject({
    label: 'final',
    unit: 'mm',
    length: '20',
    width: '10',
    area: '100',
    angle: '26.57',
    width_low: '',
    model_band_width: '2',
  });
  expect(prediction).toMatchObject({
    label: 'unsigned prediction',
    reader: '',
    model_doubt: '1.5',
    model_review_reasons: 'wide-band',
  });
  expect(Number(prediction.width_high) - Number(prediction.width_low)).toBeCloseTo(2, 1);
});

test('no cell of a CSV is a formula, whichever separator a spreadsheet assumes', async () => {
  const { station, ids } = await projectWith({ '=1+1.dcm': mammogram(1, { PatientID: '@SUM(A1)' }) });
  const [reader] = await addReaders(station, ['=HYPERLINK("x");-2,\n+é', 'lead']);
  await signAs(station, reader, ids[0], reading(40, { nipple: { x: 300, y: 400 } }));
  const [row] = (await exported(station, { format: 'csv', identified: true })).rows('measures.csv');
  expect(row).toMatchObject({
    file: '_1+1.png',
    patient: "'@SUM(A1)",
    reader: `'=HYPERLINK("x");'-2,\n'+é`,
    past_nipple_level: '-80',
  });
});

test.each(['MONOCHROME2', 'MONOCHROME1'])(
  'with the muscle removed, the rest of a %s image keeps its stored values',
  async (kind) => {
    const values = kind === 'MONOCHROME1' ? phantom.values.map((value) => 4095 - value) : phantom.values;
    const fields = { PhotometricInterpretation: kind, PresentationLUTShape: undefined };
    const { station, ids } = await projectWith({ 'a.dcm': mammogram(1, fields, values) });
    await station.call('sign', { imageId: ids[0], reading: signed });
    const levels = await (
      await exported(station, { format: 'muscle-removed', identified: true })
    ).levels('images/a.png');
    expect(levels.findIndex((level, i) => level !== (truthMask[i] ? 0 : phantom.values[i]))).toBe(-1);
  },
);

test('an image whose copy is lost is named, and the rest are exported', async () => {
  const { station, ids } = await newProject(2, { '': 40 });
  rmSync(station.project.objects.pathOf(ids[0]));
  const { report, rows } = await exported(station, { format: 'masks' });
  expect(report).toMatchObject({
    images: 1,
    failed: [{ path: 'case-0.pgm', cause: expect.stringContaining('missing') }],
  });
  expect(rows('manifest.csv')).toHaveLength(1);
});

test('an export is private, needs an empty folder and a lead, and is in the audit trail', async () => {
  const { station } = await newProject(1, { '': 40 });
  const { out } = await exported(station, { format: 'csv' });
  expect(statSync(out).mode & 0o077).toBe(0);
  expect([...station.project.audit.rows()].at(-1)?.body).toMatch(/"exported".*"identified":false/);
  await expect(station.call('exportResults', { format: 'masks' }, [out])).rejects.toThrow(/not empty/);
  const { folder } = await station.call('exportResults', { format: 'csv', mayNest: true }, [out]);
  expect([dirname(folder), statSync(folder).mode & 0o077, readdirSync(folder).length]).toEqual([out, 0, 1]);
  for (const named of [{ format: 'csv', identified: true }, { format: 'seg' }])
    await expect(station.call('exportResults', { ...named, mayNest: true }, [out])).rejects.toThrow(
      /not empty/,
    );
  await become(station, (await addReaders(station, ['Ann']))[0]);
  await expect(station.call('exportResults', { format: 'masks' }, [scratch()])).rejects.toThrow(
    /takes a lead/,
  );
});

test('a stopped export is a whole data set of what was done', async () => {
  const { station } = await newProject(40, { '': 40 });
  station.subscribe(
    (event, progress) => event === 'progress' && progress && void station.call('cancelExport'),
  );
  const { report, rows, files } = await exported(station, { format: 'masks' });
  expect(report.cancelled).toBe(true);
  expect(report.images).toBeLessThan((await listed(station)).length);
  expect([rows('manifest.csv').length, files.length]).toEqual([report.images, 2 * report.images + 1]);
});
