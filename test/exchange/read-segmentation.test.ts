import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sct } from '#exchange/dicom/codes.ts';
import { type DataSet, writeFileBytes } from '#exchange/dicom/part10.ts';
import { readSegmentation } from '#exchange/dicom/read-segmentation.ts';
import { segmentation } from '#exchange/dicom/segmentation.ts';
import { isUserError } from '#shared/user-error.ts';
import { MAMMOGRAM_CLASS, MODEL, resultFor, tinyImage } from './fixtures.ts';

const { result, mask } = resultFor(tinyImage(1));
const variant = (fields: DataSet) => writeFileBytes({ ...segmentation(result, mask), ...fields });
const masksOf = (bytes: Uint8Array) =>
  Object.fromEntries(
    [...readSegmentation(bytes).images].map((each) => [each.sourceUid, [...each.mask.pixels]]),
  );

const segment = (SegmentNumber: number, SegmentLabel: string, code = sct('85756007', 'Tissue')) => ({
  SegmentNumber,
  SegmentLabel,
  SegmentAlgorithmType: 'MANUAL',
  SegmentedPropertyTypeCodeSequence: [code],
});
const frame = (uid: string, ReferencedSegmentNumber?: number) => ({
  DerivationImageSequence: [
    { SourceImageSequence: [{ ReferencedSOPClassUID: MAMMOGRAM_CLASS, ReferencedSOPInstanceUID: uid }] },
  ],
  SegmentIdentificationSequence: ReferencedSegmentNumber && [{ ReferencedSegmentNumber }],
});

test('any mask comes back as it was written, with its source and its reader', async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 9 }),
      fc.array(fc.constantFrom(0, 255), { minLength: 9, maxLength: 60 }),
      (width, values) => {
        const height = Math.floor(values.length / width);
        const any = { width, height, pixels: Uint8Array.from(values.slice(0, width * height)) };
        const read = readSegmentation(writeFileBytes(segmentation(result, any)));
        expect([read.creator, ...read.images]).toEqual(['Åsa Öberg', { sourceUid: '2.25.31', mask: any }]);
      },
    ),
  );
});

test('the muscle is picked from among other segments and images, in frames that straddle bytes', () => {
  const bytes = variant({
    Rows: 1,
    Columns: 3,
    SegmentSequence: [segment(1, 'Mass'), segment(2, 'M. pectoralis')],
    PerFrameFunctionalGroupsSequence: [frame('1.1', 1), frame('1.1', 2), frame('1.2', 2)],
    PixelData: Uint8Array.of(0b10_001_111, 0b1).buffer,
  });
  expect(masksOf(bytes)).toEqual({ '1.1': [255, 0, 0], '1.2': [0, 255, 255] });
});

test('a fractional SEG is cut at one half, and a label map at its segment', () => {
  const bytewise = { Rows: 1, Columns: 4, BitsAllocated: 8, PixelData: Uint8Array.of(0, 2, 99, 101).buffer };
  const fractional = variant({ ...bytewise, SegmentationType: 'FRACTIONAL', MaximumFractionalValue: 200 });
  const labelMap = variant({
    ...bytewise,
    SegmentationType: 'LABELMAP',
    SegmentSequence: [segment(0, 'Background'), segment(2, 'Segment_1')],
    PerFrameFunctionalGroupsSequence: [frame('1.1')],
  });
  expect(masksOf(fractional)).toEqual({ '2.25.31': [0, 0, 0, 255] });
  expect(masksOf(labelMap)).toEqual({ '1.1': [0, 255, 0, 0] });
});

test.each([
  ["a model's", writeFileBytes(segmentation({ ...result, author: MODEL }, mask)), /A model made/],
  ['of something else', variant({ SegmentSequence: [segment(1, 'Mass')] }), /No segment/],
  [
    'of no image',
    variant({ ReferencedSeriesSequence: [], PerFrameFunctionalGroupsSequence: [{}] }),
    /which image/,
  ],
  ['larger than its pixels', variant({ Rows: 60_000, Columns: 60_000 }), /fewer pixels/],
  ['cut short', variant({}).subarray(0, -100), /cut short|fewer pixels/],
])('a SEG that is %s is refused with the cause', (_, bytes, cause) => {
  expect(() => masksOf(bytes)).toThrow(cause);
});

test('a damaged SEG is read or refused in words, never with a crash', async () => {
  const whole = variant({});
  await fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, value) => {
      let isHandled = true;
      try {
        masksOf(Uint8Array.from(whole).with(at, value));
      } catch (error) {
        isHandled = isUserError(error);
      }
      expect(isHandled).toBe(true);
    }),
    { numRuns: 300 },
  );
});
