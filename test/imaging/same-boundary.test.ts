import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Transformer } from '@napi-rs/image';
import { beforeAll, describe, expect, it } from 'vitest';
import { phantomOf } from '#imaging/phantom/phantom.ts';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { readImage } from '#imaging/read-image.ts';
import { mirror } from '#shared/anatomy/grid.ts';
import { defaultDisplay } from '#shared/greyscale/display.ts';
import { diceOf } from '#test/boundary/outlines.ts';
import { pecline } from '#test/support/cli.ts';
import { dicomOf, encapsulated, waveletStream } from '#test/support/dicom.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';
import { scratch } from '#test/support/scratch.ts';
import { type Files, folderOf } from './pictures.ts';
import { maskAt } from './results.ts';

const phantom = phantomOf({ patientId: 'same', laterality: 'R', view: 'MLO' });
const ORIGINALS: Record<string, Buffer> = {
  phantom: dicomOf(phantom.values, { Columns: phantom.size.width, BitsStored: 12 }),
  ...(hasRealData && { film: readFileSync(realData('mias/mdb001.pgm')) }),
};
const FORMS = ['mirrored', 'negative', 'jpeg', '16-bit', 'monochrome1', 'jpeg-2000'];

async function formsOf(original: Buffer): Promise<Files> {
  const picture = defaultDisplay((await readImage(original)).image);
  const twelveBits = Uint16Array.from(picture.pixels, (level) => 16 * level);
  const header = { Columns: picture.width };
  const stream = await waveletStream(twelveBits, picture.width, 'encodeJpeg2000');
  return {
    original,
    mirrored: await encodePng(mirror(picture)),
    negative: await encodePng({ ...picture, pixels: picture.pixels.map((level) => 255 - level) }),
    jpeg: await new Transformer(await encodePng(picture)).jpeg(90),
    '16-bit': await encodePng({ ...picture, pixels: twelveBits }),
    monochrome1: dicomOf(
      twelveBits.map((level) => 4095 - level),
      { ...header, BitsStored: 12, PhotometricInterpretation: 'MONOCHROME1' },
    ),
    'jpeg-2000': encapsulated(twelveBits, header, '1.2.840.10008.1.2.4.90', stream),
  };
}

const out = scratch();
beforeAll(async () => {
  const files: Files = {};
  for (const [name, original] of Object.entries(ORIGINALS)) {
    for (const [form, file] of Object.entries(await formsOf(original))) files[`${name}/${form}`] = file;
  }
  await pecline(['segment', folderOf(files), '--out', out]);
});

describe.each(Object.keys(ORIGINALS))('a %s keeps its boundary', (name) => {
  it.each(FORMS)('in its %s form', (form) => {
    const mask = maskAt(join(out, name, form));
    const original = maskAt(join(out, name, 'original'));
    expect(diceOf(form === 'mirrored' ? mirror(mask) : mask, original)).toBeGreaterThanOrEqual(0.97);
  });
});
