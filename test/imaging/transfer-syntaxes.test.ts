import { describe, expect, it } from 'vitest';
import { previewOf } from '#imaging/preview.ts';
import { readImage } from '#imaging/read-image.ts';
import { sum } from '#shared/statistics.ts';
import { dcmtk, dicomOf, encapsulated, waveletStream } from '#test/support/dicom.ts';
import { HEIGHT, largestDifference, storedValues, waves, WIDTH } from './pictures.ts';

const KINDS = {
  '8-bit': [Uint8Array.from(waves(256)), {}],
  '12-bit': [Uint16Array.from(waves(4096)), { BitsStored: 12 }],
  '16-bit': [Uint16Array.from(waves(65536)), {}],
  signed: [Int16Array.from(waves(4096), (value) => value - 2048), { BitsStored: 12 }],
} as const;

describe.each(Object.entries(KINDS))('%s values', (_, [values, elements]) => {
  const plain = dicomOf(values, { Columns: WIDTH, ...elements });

  it.each([
    ['implicit VR', 'dcmconv +ti'],
    ['big-endian', 'dcmconv +tb'],
    ['deflate', 'dcmconv +td'],
    ['implicit VR with no meta group', 'dcmconv -F +ti'],
    ['explicit VR with no meta group', 'dcmconv -F +te'],
    ['big-endian with no meta group', 'dcmconv -F +tb'],
    ['RLE', 'dcmcrle'],
    ['lossless JPEG', 'dcmcjpeg +e1'],
    ['lossless JPEG with another predictor', 'dcmcjpeg +el +sv 6'],
    ['lossless JPEG in fragments with no offset table', 'dcmcjpeg +e1 +fs 1 -ot'],
    ['JPEG-LS', 'dcmcjpls'],
  ])('survive %s', async (_, command) => {
    expect(await storedValues(dcmtk(command, plain))).toEqual([...values]);
  });

  it.each([
    ['JPEG 2000', '1.2.840.10008.1.2.4.90', 'encodeJpeg2000'],
    ['HTJ2K', '1.2.840.10008.1.2.4.201', 'encodeHtJpeg2000'],
  ] as const)('survive %s', async (_, uid, codec) => {
    const file = encapsulated(
      values,
      { Columns: WIDTH, ...elements },
      uid,
      await waveletStream(values, WIDTH, codec),
    );
    expect(await storedValues(file)).toEqual([...values]);
  });
});

const [values] = KINDS['12-bit'];
const plain = dicomOf(values, { Columns: WIDTH, BitsStored: 12 });

it.each([
  ['baseline JPEG', 'dcmcjpeg +eb', 'dcmdjpeg'],
  ['extended 12-bit JPEG', 'dcmcjpeg +ee', 'dcmdjpeg'],
  ['progressive JPEG', 'dcmcjpeg +ep', 'dcmdjpeg'],
  ['near-lossless JPEG-LS', 'dcmcjpls +en', 'dcmdjpls'],
])('%s decodes as dcmtk decodes it', async (_, encode, decode) => {
  const file = dcmtk(encode, plain);
  expect(largestDifference(await storedValues(file), await storedValues(dcmtk(decode, file)))).toBe(0);
});

it('reads a file that lacks its preamble, or has stray bytes at its end', async () => {
  for (const file of [
    plain.subarray(128),
    plain.subarray(132),
    Buffer.concat([plain, Buffer.from('\r\n\0')]),
  ]) {
    expect(await storedValues(file)).toEqual([...values]);
  }
});

it('reads implicit VR behind a meta group that says explicit', async () => {
  const meta = plain.subarray(0, 144 + plain.readUInt32LE(140));
  expect(await storedValues(Buffer.concat([meta, dcmtk('dcmconv -F +ti', plain)]))).toEqual([...values]);
});

it('reads the image, not its icon', async () => {
  const icon = { Rows: 1, Columns: 2, PixelData: [Uint16Array.of(1, 2).buffer], _vrMap: { PixelData: 'OW' } };
  const file = dicomOf(values, { Columns: WIDTH, IconImageSequence: [icon] });
  for (const command of ['dcmconv +ti -e', 'dcmconv +te']) {
    expect(await storedValues(dcmtk(command, file))).toEqual([...values]);
  }
});

it('ignores the bits around a value', async () => {
  expect(await storedValues(dicomOf([0x8001, 0xffff], { BitsStored: 12 }))).toEqual([1, 4095]);
  expect(await storedValues(dicomOf([0x0013, 0xfff0], { BitsStored: 12, HighBit: 15 }))).toEqual([1, 4095]);
});

it('reads JPEG 2000 inside a JP2 wrapper', async () => {
  const boxes = Buffer.from('0000000c6a5020200d0a870a000000006a703263', 'hex');
  const stream = Buffer.concat([boxes, await waveletStream(values, WIDTH, 'encodeJpeg2000')]);
  const file = encapsulated(values, { Columns: WIDTH }, '1.2.840.10008.1.2.4.90', stream);
  expect(await storedValues(file)).toEqual([...values]);
});

describe.each(['encodeJpeg2000', 'encodeHtJpeg2000'] as const)('a reduced read after %s', (codec) => {
  it('decodes only the levels that are needed', async () => {
    const stream = await waveletStream(values, WIDTH, codec);
    const { image } = await readImage(
      encapsulated(values, { Columns: WIDTH }, '1.2.840.10008.1.2.4.90', stream),
      40,
    );
    expect(image).toMatchObject({ width: 34, height: 25, source: { width: WIDTH, height: HEIGHT } });
  });

  it('leaves an edge where it is in the source', async () => {
    const [width, edge] = [509, 100];
    const step = Uint16Array.from({ length: width * 64 }, (_, i) => (i % width < edge ? 3000 : 1000));
    const window = { Columns: width, WindowCenter: 2040, WindowWidth: 4080, VOILUTFunction: 'LINEAR_EXACT' };
    const file = encapsulated(
      step,
      window,
      '1.2.840.10008.1.2.4.90',
      await waveletStream(step, width, codec),
    );
    const preview = previewOf((await readImage(file, 64)).image);
    const row = preview.pixels.subarray(0, preview.width);
    const brightShare = (sum(row) / row.length - row.at(-1)!) / (row[0] - row.at(-1)!);
    expect(Math.abs(brightShare * width - edge)).toBeLessThan(1);
  });
});
