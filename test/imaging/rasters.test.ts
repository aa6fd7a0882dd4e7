import { Transformer } from '@napi-rs/image';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { phantomOf } from '#imaging/phantom/phantom.ts';
import { previewOf } from '#imaging/preview.ts';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { readMask } from '#imaging/raster/read-mask.ts';
import { readImage } from '#imaging/read-image.ts';
import {
  HEIGHT,
  largestDifference,
  shown,
  smallPng,
  storedValues,
  tiffOf,
  waves,
  WIDTH,
} from './pictures.ts';

const [shallow, deep] = [waves(256), waves(4096)];
const size = { width: WIDTH, height: HEIGHT };

function rgbaPng(pixels: number[][]) {
  const png = new PNG({ width: pixels.length, height: 1 });
  png.data.set(pixels.flat());
  return PNG.sync.write(png);
}

it('shows 8 bits as they are', async () => {
  expect(await shown(await smallPng())).toEqual(shallow);
});

it.each([
  ['PNG', () => encodePng({ ...size, pixels: Uint16Array.from(deep) })],
  ['TIFF', () => tiffOf(deep)],
  ['TIFF with a thumbnail', () => tiffOf(deep, [{}, { 254: 1 }])],
  [
    'PGM',
    () =>
      Buffer.concat([
        Buffer.from(`P5\n# scan\n${WIDTH} ${HEIGHT}\n4095\n`),
        Buffer.from(Uint16Array.from(deep).buffer).swap16(),
      ]),
  ],
  ['text PGM', () => Buffer.from(`P2 ${WIDTH} ${HEIGHT} 4095\r\n${deep.join(' ')}`)],
])('keeps the values of a 16-bit %s, and shows 12 used bits over the whole grey scale', async (_, write) => {
  expect(await storedValues(await write())).toEqual(deep);
  expect(Math.max(...(await shown(await write())))).toBe(255);
});

it('shows a white-is-zero TIFF the right way round', async () => {
  const file = tiffOf(
    deep.map((value) => 65535 - value),
    [{ 262: 0 }],
  );
  expect(await shown(file)).toEqual(await shown(tiffOf(deep)));
});

it('reads grey saved as RGB, in PNG and JPEG', async () => {
  const rgba = Uint8Array.from(shallow.flatMap((grey) => [grey, grey, grey, 255]));
  const picture = Transformer.fromRgbaPixels(rgba, WIDTH, HEIGHT);
  expect(await shown(picture.pngSync())).toEqual(shallow);
  expect(largestDifference(await shown(picture.jpegSync(98)), shallow)).toBeLessThan(6);
});

it('turns a mammogram that was saved as a negative, and says so', async () => {
  const { size, values } = phantomOf({ patientId: 'A', laterality: 'L', view: 'MLO' });
  const positive = await readImage(await encodePng({ ...size, pixels: values }));
  const negative = await readImage(await encodePng({ ...size, pixels: values.map((value) => 4095 - value) }));
  expect([positive.facts.marks, negative.facts.marks]).toEqual([[], ['negative']]);
  expect(
    largestDifference(previewOf(negative.image).pixels, previewOf(positive.image).pixels),
  ).toBeLessThanOrEqual(1);
});

describe('a mask', () => {
  const row = (pixels: Uint8Array | Uint16Array) => encodePng({ width: 3, height: 1, pixels });
  const oneBit =
    'iVBORw0KGgoAAAANSUhEUgAAAAMAAAABAQAAAAAzmykZAAAACklEQVQI12NIAAAAYgBhGxZhsAAAAABJRU5ErkJggg==';

  it.each([
    ['0/1', () => row(Uint8Array.of(0, 1, 1))],
    ['0/255', () => row(Uint8Array.of(0, 255, 255))],
    ['16-bit', () => row(Uint16Array.of(0, 65535, 65535))],
    ['soft-edged', () => row(Uint8Array.of(100, 160, 255))],
    ['1-bit', () => Buffer.from(oneBit, 'base64')],
    [
      'red on black',
      () =>
        rgbaPng([
          [0, 0, 0, 255],
          [128, 0, 0, 255],
          [128, 0, 0, 255],
        ]),
    ],
    [
      'green on transparent',
      () =>
        rgbaPng([
          [255, 255, 255, 0],
          [0, 200, 0, 90],
          [0, 200, 0, 90],
        ]),
    ],
    [
      'black on transparent',
      () =>
        rgbaPng([
          [0, 0, 0, 0],
          [0, 0, 0, 255],
          [0, 0, 0, 255],
        ]),
    ],
  ])('may be %s', async (_, write) => {
    expect([...(await readMask(await write())).pixels]).toEqual([0, 255, 255]);
  });

  it('may be empty', async () => {
    expect([...(await readMask(await row(new Uint8Array(3)))).pixels]).toEqual([0, 0, 0]);
  });
});
