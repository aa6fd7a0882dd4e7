import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pecline } from '#test/support/cli.ts';
import { dcmtk, dicomOf } from '#test/support/dicom.ts';
import { folderOf, HEIGHT, largestDifference, smallPng, waves, WIDTH } from './pictures.ts';
import { greyPngAt } from './results.ts';

const png = await smallPng();

async function inspect(path: string, ...options: string[]) {
  const { stdout, ...rest } = await pecline(['inspect', path, ...options]);
  return { ...rest, printed: stdout && JSON.parse(stdout) };
}

it('prints the header’s facts, and the values before any LUT', async () => {
  const file = dicomOf(Int16Array.of(-5, 0, 10, 35), {
    Columns: 2,
    SpecificCharacterSet: 'ISO_IR 192',
    PatientName: 'Müller^Zoë',
    ImageLaterality: 'R',
    ViewPosition: 'MLO',
    ImagerPixelSpacing: [0.07, 0.07],
    RescaleSlope: 2,
    RescaleIntercept: 100,
    PhotometricInterpretation: 'MONOCHROME1',
  });
  expect(await inspect(join(folderOf({ IM1: file }), 'IM1'))).toMatchObject({
    code: 0,
    stderr: '',
    printed: {
      width: 2,
      height: 2,
      patientName: 'Müller^Zoë',
      laterality: 'R',
      view: 'MLO',
      mmPerPixel: 0.07,
      stored: { min: -5, max: 35, mean: 10 },
    },
  });
});

it('prints null for what is unknown', async () => {
  const { printed } = await inspect(join(folderOf({ 'a.png': png }), 'a.png'));
  expect(printed).toMatchObject({ patientName: null, laterality: null, view: null, mmPerPixel: null });
});

it('names a manifest that it cannot read, and still describes the image', async () => {
  const folder = folderOf({ 'images/a.png': png, 'manifest.csv': 'name,view\na.png,MLO' });
  expect(await inspect(join(folder, 'images/a.png'))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/manifest\.csv: .*"file"/),
    printed: { width: WIDTH, view: null },
  });
});

it('writes the default display as dcmtk renders it: unflipped, at full size', async () => {
  const file = dicomOf(waves(4096), {
    Columns: WIDTH,
    BitsStored: 12,
    PhotometricInterpretation: 'MONOCHROME1',
    ImageLaterality: 'R',
    PatientOrientation: ['A', 'HL'],
    WindowCenter: 2000,
    WindowWidth: 1500,
  });
  const folder = folderOf({ 'a.dcm': file });
  await inspect(join(folder, 'a.dcm'), '--png', join(folder, 'a.png'));
  const { pixels, ...size } = greyPngAt(join(folder, 'a.png'));
  expect(size).toEqual({ width: WIDTH, height: HEIGHT });
  const theirs = dcmtk('dcmj2pnm +Wi 1', file).subarray(-pixels.length);
  expect(largestDifference(pixels, theirs)).toBeLessThanOrEqual(1);
});

it('refuses a bad file in one line, and writes no picture', async () => {
  const folder = folderOf({ 'a.png': png.subarray(0, 500) });
  const [file, out] = [join(folder, 'a.png'), join(folder, 'out.png')];
  expect(await inspect(file, '--png', out)).toEqual({
    code: 1,
    stderr: `${file}: The file is truncated: it ends before its image does.\n`,
    printed: '',
  });
  expect(existsSync(out)).toBe(false);
});

it('does not write over the image', async () => {
  const file = join(folderOf({ 'a.png': png }), 'a.png');
  expect((await inspect(file, '--png', file)).code).toBe(1);
  expect(readFileSync(file)).toEqual(png);
});

it('exits with 2 when no file is given', async () => {
  expect((await pecline(['inspect'])).code).toBe(2);
});
