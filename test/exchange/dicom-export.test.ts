import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSegmentation } from '#exchange/dicom/read-segmentation.ts';
import { loadSourceHeader } from '#exchange/dicom/source-header.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import { DICOM_FORMATS } from '#shared/contract/export.ts';
import { addReaders, importInto, picture, problemsOf, reading, signAs } from '#test/project/fixtures.ts';
import { pecline } from '#test/support/cli.ts';
import { hasDicomTools, runTool, validate } from '#test/support/dicom-tools.ts';
import { scratch } from '#test/support/scratch.ts';
import { dice, exported, filesIn, mammogram, phantom, projectWith, propose, shifted, TRUTH } from './site.ts';

const signed = reading(0, { outline: TRUTH, nipple: { x: 600, y: 700 } });
const truthMask = outlineToMask(TRUTH, phantom.size).pixels;

async function signedByAnn() {
  const site = await projectWith({ 'a.dcm': mammogram(1) });
  const [ann] = await addReaders(site.station, ['Ann Ågren', 'lead']);
  await signAs(site.station, ann, site.ids[0], signed);
  return site;
}

test.skipIf(!hasDicomTools)('the files of a label and of a prediction pass dciodvfy', async () => {
  const { station, ids } = await projectWith({ 'a.dcm': mammogram(1), 'b.dcm': mammogram(2) });
  await station.call('sign', { imageId: ids[0], reading: signed });
  propose(station, ids[1]);
  for (const format of DICOM_FORMATS) {
    const { out, files } = await exported(station, { format, predictions: true });
    expect(files).toEqual([`a.${format}.dcm`, `b.unsigned.${format}.dcm`]);
    for (const name of files)
      expect(await validate(join(out, name))).toEqual({ kind: expect.any(String), errors: [] });
  }
});

test.skipIf(!hasDicomTools)('a report holds the measures of the CSV', async () => {
  const { station } = await signedByAnn();
  const [row] = (await exported(station, { format: 'csv' })).rows('measures.csv');
  const { output } = await runTool('dsrdump', [
    join((await exported(station, { format: 'sr' })).out, 'a.sr.dcm'),
  ]);
  const values = [...output.matchAll(/NUM:.*="(.*)" \(/g)].map(([, value]) => Number(value));
  const columns = [
    'angle',
    'area',
    'length',
    'width',
    'convexity',
    'nipple_line',
    'past_nipple_level',
    'past_nipple_line',
  ];
  expect(values).toEqual(columns.map((column) => Number(row[column])));
});

test('a header of any length is read whole', async () => {
  const long = {
    EncapsulatedDocument: new ArrayBuffer(300_000),
    _vrMap: { EncapsulatedDocument: 'OB', PixelData: 'OW' },
  };
  const file = mammogram(1, { ...long, PresentationLUTShape: 'INVERSE' });
  const { elements } = await loadSourceHeader(async (length) => file.subarray(0, length));
  expect(elements.PresentationLUTShape).toBe('INVERSE');
});

test("a SEG becomes its reader's label in another project, once, with or without its extension", async () => {
  const { out } = await exported((await signedByAnn()).station, { format: 'seg' });
  const disc = scratch();
  copyFileSync(join(out, 'a.seg.dcm'), join(disc, 'SG0001'));
  const { station, ids } = await projectWith({ 'a.dcm': mammogram(1) });
  expect(await importInto(station, disc)).toMatchObject({ labels: 1, refused: [] });
  expect(await importInto(station, out)).toMatchObject({ labels: 0, refused: [] });
  expect(station.project.labels.of(ids[0]).reads).toMatchObject([
    { readerName: 'Ann Ågren', method: 'imported', origin: { name: 'SG0001' } },
  ]);
  const [again] = readSegmentation((await exported(station, { format: 'seg' })).read('a.seg.dcm')).images;
  expect(dice(again.mask.pixels, truthMask)).toBe(1);
  expect(await problemsOf(station)).toEqual([]);
});

test('a SEG and its image can be imported together, and a SEG alone says what it lacks', async () => {
  const { station: origin, sources } = await signedByAnn();
  const { out } = await exported(origin, { format: 'seg' });
  const { station } = await projectWith({});
  expect((await importInto(station, out)).refused).toMatchObject([
    { cause: expect.stringContaining('Import it first') },
  ]);
  expect(await importInto(station, out, sources)).toMatchObject({ added: 1, labels: 1, refused: [] });
});

test("a project's own SEG does not undo a later correction, and a model's never becomes a label", async () => {
  const { station, ids } = await projectWith({ 'a.dcm': mammogram(1), 'b.dcm': mammogram(2) });
  await station.call('sign', { imageId: ids[0], reading: signed });
  propose(station, ids[1]);
  const { out } = await exported(station, { format: 'seg', predictions: true });
  await station.call('sign', { imageId: ids[0], reading: { ...signed, outline: shifted(9) } });
  expect(await importInto(station, out)).toMatchObject({
    labels: 0,
    refused: [{ cause: expect.stringContaining('A model made') }],
  });
});

test('the command line writes one SEG an image, and skips what did not come as DICOM with that reason', async () => {
  const { station, folder, ids } = await projectWith({ 'a.dcm': mammogram(1), 'b.pgm': picture('b') });
  for (const imageId of ids) await station.call('sign', { imageId, reading: reading(40) });
  const out = join(scratch(), 'out');
  expect((await pecline(['export', folder, '--format', 'nifti', '--out', out])).code).toBe(2);
  expect((await pecline(['export', out, '--format', 'seg', '--out', out])).code).toBe(1);
  expect(existsSync(out)).toBe(false);
  const { code, stdout, stderr } = await pecline(['export', folder, '--format', 'seg', '--out', out]);
  expect(stderr).toContain('b.pgm: skipped. It did not come as DICOM');
  expect([code, JSON.parse(stdout), filesIn(out)]).toEqual([
    0,
    { images: 1, predictions: 0, skipped: 1, failed: 0 },
    ['a.seg.dcm'],
  ]);
});

test('the command line segments what it must to export predictions', async () => {
  const { folder } = await projectWith({ 'a.dcm': mammogram(1) });
  const out = join(scratch(), 'out');
  expect(
    (await pecline(['export', folder, '--format', 'masks', '--predictions', '--identified', '--out', out]))
      .code,
  ).toBe(0);
  expect(filesIn(out)).toEqual(['images/a.png', 'manifest.csv', 'unsigned-predictions/a.mask.png']);
});
