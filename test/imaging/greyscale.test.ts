import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readImage } from '#imaging/read-image.ts';
import { displayTable } from '#shared/greyscale/display.ts';
import { reduceLevels } from '#shared/greyscale/reduce.ts';
import { mean } from '#shared/statistics.ts';
import { dcmtk, dicomOf } from '#test/support/dicom.ts';
import { largestDifference, shown, waves, WIDTH } from './pictures.ts';

const lut = (first: number, bits: number, entries: number[], LUTExplanation = 'NORMAL') => ({
  LUTDescriptor: [entries.length, first, bits],
  LUTExplanation,
  LUTData: [Uint16Array.from(entries).buffer],
  _vrMap: { LUTData: 'OW' },
});
const window = { WindowCenter: 100, WindowWidth: 11 };
const greyscaleOf = async (file: Buffer) => (await readImage(file)).image.greyscale;

it.each([
  ['LINEAR', [94, 95, 99, 104, 105], [0, 13, 115, 242, 255]],
  ['LINEAR_EXACT', [94, 95, 100, 105, 106], [0, 12, 128, 243, 255]],
  ['SIGMOID', [89, 100, 111], [5, 128, 250]],
])('a %s window follows the standard’s formula', async (VOILUTFunction, values, expected) => {
  expect(await shown(dicomOf(values, { ...window, VOILUTFunction }))).toEqual(expected);
});

it('applies a VOI LUT that starts above zero and has an odd length, in preference to the window', async () => {
  const file = dicomOf([0, 10, 11, 12, 900], { ...window, VOILUTSequence: [lut(10, 12, [0, 1028, 4095])] });
  for (const syntax of ['+te', '+ti', '+tb']) {
    expect(await shown(dcmtk(`dcmconv ${syntax}`, file))).toEqual([0, 0, 64, 255, 255]);
  }
});

it('does not show black for 12-bit entries in a LUT that declares 16', async () => {
  expect(await shown(dicomOf([0, 1], { VOILUTSequence: [lut(0, 16, [0, 4095])] }))).toEqual([0, 255]);
});

it('offers every LUT and window by its explanation', async () => {
  const { presets } = await greyscaleOf(
    dicomOf([0, 1], {
      VOILUTSequence: [lut(0, 8, [0, 255]), lut(0, 8, [9, 255], 'HARDER')],
      WindowCenter: [1, 2, 3],
      WindowWidth: [4, 5, 0],
      WindowCenterWidthExplanation: ['SOFT'],
    }),
  );
  expect(presets.map(({ name }) => name)).toEqual(['NORMAL LUT', 'HARDER LUT', 'SOFT', 'Window 2']);
});

it('dragging moves and stretches a LUT', async () => {
  const greyscale = await greyscaleOf(dicomOf([10, 12], { VOILUTSequence: [lut(10, 8, [0, 40, 255])] }));
  const table = displayTable(greyscale, { ...greyscale.presets[0], center: 200, width: 100 });
  expect([table[12], table[150], table[200], table[250]]).toEqual([0, 0, 40, 255]);
});

it.each([
  ['MONOCHROME1', undefined],
  ['MONOCHROME1', 'INVERSE'],
  ['MONOCHROME2', 'INVERSE'],
])(
  '%s with shape %s inverts once, after the window',
  async (PhotometricInterpretation, PresentationLUTShape) => {
    const file = dicomOf([0, 95, 200], { ...window, PhotometricInterpretation, PresentationLUTShape });
    expect(await shown(file)).toEqual([255, 242, 0]);
  },
);

it('keeps a padding range black under any window and inversion', async () => {
  const greyscale = await greyscaleOf(
    dicomOf([5, 500], { PixelPaddingValue: 30, PixelPaddingRangeLimit: 10, BitsStored: 10, RescaleSlope: 2 }),
  );
  await fc.assert(
    fc.property(
      fc.integer({ min: -2000, max: 2000 }),
      fc.integer({ min: 1, max: 4000 }),
      fc.boolean(),
      (center, width, negative) => {
        const table = displayTable(greyscale, { name: '', center, width, curve: 'SIGMOID' }, negative);
        expect(Math.max(...table.subarray(10, 31))).toBe(0);
      },
    ),
  );
  expect(displayTable(greyscale, undefined, true)[9]).toBeGreaterThan(250);
});

it('fits the window of an image that has none to its values, less the padding', async () => {
  expect(await shown(dicomOf([1000, 1100, 1500, 4095], { PixelPaddingValue: 4095 }))).toEqual([
    0, 51, 255, 0,
  ]);
});

it('does not show a blank when the file’s window misses every value', async () => {
  expect(await shown(dicomOf([1000, 1500], window))).toEqual([0, 255]);
});

it.each(['MONOCHROME1', 'MONOCHROME2'])(
  'shows a raw %s image by the logarithm of its counts, air dark',
  async (PhotometricInterpretation) => {
    const raw = {
      PresentationIntentType: 'FOR PROCESSING',
      PixelIntensityRelationship: 'LIN',
      PixelIntensityRelationshipSign: 1,
    };
    const file = dicomOf([400, 600, 900, 16000, 16000], {
      ...raw,
      PhotometricInterpretation,
      WindowCenter: 8192,
      WindowWidth: 16384,
    });
    expect(await shown(file)).toEqual([255, 170, 85, 0, 0]);
    expect((await readImage(file)).facts.marks).toEqual(['raw']);
  },
);

const curve = Array.from({ length: 3001 }, (_, i) => Math.round(4095 * (i / 3000) ** 2));
const wide = { WindowCenter: 1900, WindowWidth: 2500 };

it.each([
  ['a window', '+Wi 1', wide],
  [
    'a sigmoid on MONOCHROME1',
    '+Wi 1',
    { ...wide, VOILUTFunction: 'SIGMOID', PhotometricInterpretation: 'MONOCHROME1' },
  ],
  ['a rescale', '+Wi 1', { ...wide, RescaleSlope: -1.5, RescaleIntercept: 5000 }],
  ['a modality LUT', '+Wi 1', { ...wide, ModalityLUTSequence: [lut(500, 12, curve)] }],
  ['a VOI LUT', '+Wl 1', { VOILUTSequence: [lut(500, 12, curve)] }],
  ['no window', '+Wm', {}],
])('renders %s as dcmtk does', async (_, option, elements) => {
  const file = dicomOf(waves(4096), { Columns: WIDTH, BitsStored: 12, ...elements });
  expect(
    largestDifference(await shown(file), await shown(dcmtk(`dcm2pnm ${option}`, file))),
  ).toBeLessThanOrEqual(1);
});

it('reducing keeps within the size and keeps the mean', async () => {
  const size = fc.integer({ min: 20, max: 90 });
  await fc.assert(
    fc.property(size, size, size, (width, height, maxSize) => {
      const levels = Uint16Array.from({ length: width * height }, (_, i) => 600 * (i % width));
      const reduced = reduceLevels({ width, height, levels }, maxSize);
      expect(Math.max(reduced.width, reduced.height)).toBeLessThanOrEqual(maxSize);
      expect(Math.abs(mean(reduced.levels) - mean(levels))).toBeLessThan(300);
    }),
  );
});
