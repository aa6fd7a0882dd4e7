import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Instance, itemsOf, readFileBytes, textOf, writeFileBytes } from '#exchange/dicom/part10.ts';
import { presentationState } from '#exchange/dicom/presentation-state.ts';
import { type Measurement, measurementReport } from '#exchange/dicom/report.ts';
import { segmentation } from '#exchange/dicom/segmentation.ts';
import { hasDicomTools, hasPydicom, pydicom, runTool, validate } from '#test/support/dicom-tools.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';
import { scratch } from '#test/support/scratch.ts';
import { MODEL, READER, resultFor, tinyImage } from './fixtures.ts';

const MEASUREMENTS: Measurement[] = [
  { name: 'area', value: 1234.567, unit: 'mm2' },
  { name: 'angle', value: 21.5, unit: 'deg' },
  { name: 'convexity', value: -2, unit: 'px' },
];
const VALID = ['Segmentation', 'GrayscaleSoftcopyPresentationState', 'ComprehensiveSR'].map((kind) => ({
  kind,
  errors: [],
}));

function objectsOf({ result, mask, polygon }: ReturnType<typeof resultFor>) {
  const measurements = polygon.length > 0 ? MEASUREMENTS : [];
  return [
    segmentation(result, mask),
    presentationState(result, polygon),
    measurementReport(result, polygon, measurements),
  ];
}

function save(instance: Instance) {
  const path = join(scratch(), 'object.dcm');
  writeFileSync(path, writeFileBytes(instance));
  return path;
}

const validateAll = (parts: ReturnType<typeof resultFor>) =>
  Promise.all(objectsOf(parts).map(save).map(validate));

describe.skipIf(!hasDicomTools)('SEG, GSPS and SR pass dciodvfy', () => {
  test.each([READER, { ...READER, modelId: null }, MODEL])('when made by %o', async (author) => {
    expect(await validateAll(resultFor(tinyImage(1), author))).toEqual(VALID);
  });

  test('when no muscle is visible, and the side is unknown', async () => {
    const { result, mask } = resultFor(tinyImage(1));
    const empty = { ...mask, pixels: mask.pixels.fill(0) };
    expect(await validateAll({ result: { ...result, laterality: null }, mask: empty, polygon: [] })).toEqual(
      VALID,
    );
  });

  test("when the source's values are invalid, and the reader's name holds separators", async () => {
    const invalid = {
      PatientBirthDate: '00000000',
      StudyDate: '20230229',
      StudyTime: '25',
      PatientSex: 'W',
      PatientOrientation: ['X', 'F'],
    };
    const author = { ...READER, name: `a\\b=c^d^e^f^g^h^i\n${'é'.repeat(100)}` };
    expect(await validateAll(resultFor(tinyImage(1, invalid), author))).toEqual(VALID);
  });

  const realFiles = hasRealData
    ? readdirSync(realData('dicom-mg'), { recursive: true, encoding: 'utf8' })
    : [];
  // dciodvfy takes the displayed area of an image with a single row for an inverted one.
  test.each(realFiles.filter((name) => name.endsWith('.dcm') && !name.includes('1x2')))(
    'for %s',
    async (name) => {
      expect(await validateAll(resultFor(readFileSync(realData('dicom-mg', name))))).toEqual(VALID);
    },
  );
});

test.each([
  [READER, 'Signed by a reader'],
  [MODEL, 'UNSIGNED model prediction'],
])(
  'each object refers to its source, names its maker and says that it is research output',
  (author, maker) => {
    for (const object of objectsOf(resultFor(tinyImage(7), author))) {
      const written = readFileBytes(writeFileBytes(object), 'whole');
      expect(JSON.stringify(written)).toContain('"ReferencedSOPInstanceUID":"2.25.37"');
      expect(JSON.stringify(written)).toContain(maker);
      expect(written.SeriesDescription).toContain('Research output, not for diagnosis');
      expect([written.StudyInstanceUID, textOf(written.PatientName)]).toEqual(['2.25.1', 'Müller^Jördis']);
    }
  },
);

test('a label gives the same bytes every time, and another label other UIDs', () => {
  const [first, again, other] = ['a', 'a', 'b'].map((id) => objectsOf(resultFor(tinyImage(1), READER, id)));
  expect(again.map(writeFileBytes)).toEqual(first.map(writeFileBytes));
  expect(
    new Set([...first, ...other].flatMap((each) => [each.SOPInstanceUID, each.SeriesInstanceUID])).size,
  ).toBe(12);
});

test('an image with no study UID is refused with that reason', () => {
  expect(() => resultFor(tinyImage(1, { StudyInstanceUID: '' }))).toThrow(/no valid Study UID/);
});

test("a presentation state draws the closed outline, in the image's own window and polarity", () => {
  const fields = {
    PhotometricInterpretation: 'MONOCHROME1',
    WindowCenter: [900, 5],
    WindowWidth: [400, 6],
    VOILUTFunction: 'SIGMOID',
  };
  const [, state] = objectsOf(resultFor(tinyImage(1, fields)));
  const written = readFileBytes(writeFileBytes(state), 'whole');
  expect(written.PresentationLUTShape).toBe('INVERSE');
  expect(itemsOf(written.SoftcopyVOILUTSequence)).toMatchObject([
    { WindowCenter: [900], WindowWidth: [400], VOILUTFunction: 'SIGMOID' },
  ]);
  const [line] = itemsOf(itemsOf(written.GraphicAnnotationSequence)[0].GraphicObjectSequence);
  expect((line.GraphicData as number[]).map((value) => value.toFixed(1)).join(' ')).toBe(
    '37.0 0.0 18.5 0.0 25.9 12.5 37.0 25.0 37.0 0.0',
  );
});

test.skipIf(!hasDicomTools)('dcmtk reads the measures from the report, with their units', async () => {
  const { code, output } = await runTool('dsrdump', ['+Pt', save(objectsOf(resultFor(tinyImage(1)))[2])]);
  expect(code).toBe(0);
  expect(output).not.toMatch(/^E:/m);
  expect(output).toMatch(/TID 1500[^]*TID 1410[^]*"Area"\)="1234.57" \(mm2[^]*"Angle"\)="21.50" \(deg/);
});

test.skipIf(!hasPydicom)('pydicom reads a SEG back to the same mask', () => {
  const parts = resultFor(tinyImage(1));
  const script = 'sys.stdout.buffer.write((pydicom.dcmread(sys.argv[1]).pixel_array * 255).tobytes())';
  expect(parts.mask.pixels).toContain(255);
  expect(new Uint8Array(pydicom(script, [save(objectsOf(parts)[0])]))).toEqual(parts.mask.pixels);
});

test.skipIf(!hasPydicom || !hasRealData)(
  "a result carries the patient's name from every character set",
  () => {
    const folder = realData('dicom-format', 'charset');
    const sources = readdirSync(folder)
      .filter((name) => !name.startsWith('chrSQ'))
      .map((name) => join(folder, name));
    const results = sources.map((path) => save(objectsOf(resultFor(readFileSync(path)))[1]));
    const script =
      'print(json.dumps([str(pydicom.dcmread(f).get("PatientName", "")) for f in sys.argv[1:]]))';
    const names = (files: string[]) => JSON.parse(pydicom(script, files).toString());
    expect(sources.length).toBeGreaterThan(5);
    expect(names(results)).toEqual(names(sources));
  },
);
