import { createWriteStream, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createDeflateRaw } from 'node:zlib';
import { Transformer } from '@napi-rs/image';
import { afterAll, expect, it } from 'vitest';

import { Decoder } from '#imaging/decoder.ts';

import { MAX_FILE_BYTES } from '#imaging/limits.ts';
import { dcmtk, dicomOf, encapsulated, waveletStream } from '#test/support/dicom.ts';
import { folderOf, HEIGHT, smallPng, tiffOf, waves, WIDTH } from './pictures.ts';

const decoder = new Decoder({ threads: 1 });
afterAll(() => decoder.close());

const values = Uint16Array.from(waves(4096));
const header = { Columns: WIDTH };
const plain = dicomOf(values, header);
const png = await smallPng();
const wavelets = await waveletStream(values, WIDTH, 'encodeJpeg2000');
const lossless = dcmtk('dcmcjpeg +e1', plain);
const huffman = lossless.subarray(lossless.indexOf('ffd8ff', 0, 'hex'), -8);
const [JPEG, JPEG_2000] = ['1.2.840.10008.1.2.4.70', '1.2.840.10008.1.2.4.90'];

const half = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1);
const overwritten = (bytes: Buffer, at: number, hex: string) =>
  Buffer.from(bytes).fill(hex, at, at + hex.length / 2, 'hex');
const withHole = (bytes: Buffer) => Buffer.concat([half(bytes), bytes.subarray(-64)]);
const colour = Transformer.fromRgbaPixels(
  Uint8Array.from(waves(256).flatMap((v) => [v, 0, 90, 255])),
  WIDTH,
  HEIGHT,
);

function refusalOf(folder: string) {
  return decoder.preview({ path: join(folder, 'file'), name: 'file' }).then(
    () => 'It was read.',
    (error: Error) => `${error.name}: ${error.message}`,
  );
}

it.each([
  ['an empty file', Buffer.alloc(0), /empty/],
  ['text', Buffer.from('Dear colleague, please find attached'), /not a DICOM, PNG/],
  ['a blank image', dicomOf([7, 7, 7]), /blank/],
  ['half a header', plain.subarray(0, 380), /truncated/],
  ['half a DICOM file', half(plain), /truncated/],
  ['half a deflated file', half(dcmtk('dcmconv +td', plain)), /truncated/],
  ['half an RLE file', half(dcmtk('dcmcrle', plain)), /truncated/],
  ['half a lossless JPEG file', half(lossless), /truncated/],
  ['half a JPEG stream in a whole file', encapsulated(values, header, JPEG, half(huffman)), /truncated/],
  [
    'half a JPEG 2000 stream in a whole file',
    encapsulated(values, header, JPEG_2000, half(wavelets)),
    /truncated/,
  ],
  ['a JPEG stream with a hole', encapsulated(values, header, JPEG, withHole(huffman)), /corrupt/],
  ['a JPEG 2000 stream with a hole', encapsulated(values, header, JPEG_2000, withHole(wavelets)), /corrupt/],
  ['a JPEG stream of another size', encapsulated(values, { Columns: HEIGHT }, JPEG, huffman), /corrupt/],
  [
    'a JPEG 2000 stream that claims a vast size',
    encapsulated(values, header, JPEG_2000, overwritten(wavelets, 8, '00ff000000ff0000')),
    /corrupt/,
  ],
  [
    'a stream deeper than its header says',
    encapsulated(new Uint8Array(values.length), { Columns: WIDTH }, JPEG_2000, wavelets),
    /corrupt/,
  ],
  ['more pixel data than the size explains', dicomOf(values, { Columns: 40, Rows: 30 }), /does not match/],
  [
    'a retired JPEG process',
    encapsulated(values, header, '1.2.840.10008.1.2.4.58', huffman),
    /retired JPEG.*4\.58/,
  ],
  ['video', encapsulated(values, header, '1.2.840.10008.1.2.4.102', huffman), /unsupported.*4\.102/],
  [
    'tomosynthesis',
    dicomOf(values, { Modality: 'MG', NumberOfFrames: 50, Columns: WIDTH, Rows: 1 }),
    /tomosynthesis.*50 frames/,
  ],
  [
    'colour DICOM',
    dicomOf([1, 2, 3], { Columns: 1, Rows: 1, SamplesPerPixel: 3, PhotometricInterpretation: 'RGB' }),
    /colour/,
  ],
  [
    'a report',
    dicomOf([1, 2], { SOPClassUID: '1.2.840.10008.5.1.4.1.1.88.33', Modality: 'SR' }),
    /not an image.*SR/,
  ],
  ['a vast DICOM image', dicomOf([1, 2], { Columns: 60000, Rows: 60000 }), /100 megapixels/],
  ['a vast PNG', overwritten(png, 16, '0000ea600000ea60'), /100 megapixels/],
  ['a vast PGM', Buffer.from('P5 60000 60000 255\n.'), /100 megapixels/],
  ['half a PNG', half(png), /truncated/],
  ['a PNG with changed bytes', overwritten(png, 200, '01020304'), /corrupt/],
  ['half a JPEG', half(new Transformer(png).jpegSync()), /truncated/],
  ['half a PGM', Buffer.from('P5 4 4 255\n12345678'), /truncated/],
  ['a colour PNG', colour.pngSync(), /colour/],
  ['a TIFF stack', tiffOf(waves(4096), [{}, {}]), /several pages/],
  ['a TIFF of signed values', tiffOf(waves(4096), [{ 339: 2 }]), /unsigned/],
])('refuses %s with the cause', async (_, file, cause) => {
  const refusal = await refusalOf(folderOf({ file }));
  expect(refusal).toMatch(/^UserError: /);
  expect(refusal).toMatch(cause);
});

it('reads good files on the thread that has refused bad ones', async () => {
  for (const file of [lossless, encapsulated(values, header, JPEG_2000, wavelets), png]) {
    expect(await refusalOf(folderOf({ file }))).toBe('It was read.');
  }
});

it('refuses a file past the limit without reading it', async () => {
  const folder = folderOf({ file: plain });
  truncateSync(join(folder, 'file'), MAX_FILE_BYTES + 1);
  expect(await refusalOf(folder)).toMatch(/larger than the limit/);
});

it('refuses a data set that inflates past the limit', async () => {
  const deflated = dcmtk('dcmconv +td', plain);
  const folder = folderOf({ file: deflated.subarray(0, 144 + deflated.readUInt32LE(140)) });
  const zeros = Array(MAX_FILE_BYTES / 2 ** 20 + 1).fill(Buffer.alloc(2 ** 20));
  await pipeline(
    zeros,
    createDeflateRaw({ level: 1 }),
    createWriteStream(join(folder, 'file'), { flags: 'a' }),
  );
  expect(await refusalOf(folder)).toMatch(/expands to more than the limit/);
});

it('refuses a header of millions of items, and reads on', async () => {
  const sequence = Buffer.from('0800060053510000ffffffff', 'hex');
  const items = Buffer.alloc(8 * 5e6, 'feff00e000000000', 'hex');
  expect(await refusalOf(folderOf({ file: Buffer.concat([sequence, items]) }))).toMatch(
    /header takes more than the limit/,
  );
  expect(await refusalOf(folderOf({ file: plain }))).toBe('It was read.');
});
