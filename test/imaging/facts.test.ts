import { describe, expect, it } from 'vitest';
import { readImage } from '#imaging/read-image.ts';
import { dicomOf, type Elements } from '#test/support/dicom.ts';

const factsOf = async (elements: Elements) => (await readImage(dicomOf([0, 1], elements))).facts;
const coded = (CodeValue: string, ...modifiers: string[]) => ({
  ViewCodeSequence: [{ CodeValue, ViewModifierCodeSequence: modifiers.map((CodeValue) => ({ CodeValue })) }],
});

it('a missing tag is unknown, and refuses nothing', async () => {
  expect(await factsOf({})).toMatchObject({
    patientName: null,
    view: null,
    laterality: null,
    spacing: null,
    marks: [],
  });
});

it.each([
  [coded('399368009'), 'MLO'],
  [coded('R-10226'), 'MLO'],
  [coded('Y-X1770'), 'XCCL'],
  [{ ...coded('R-10224'), ViewPosition: 'MLO' }, 'ML'],
  [{ ...coded('private'), ViewPosition: 'CC' }, 'CC'],
  [{ ViewCodeSequence: [{ CodeValue: 'private', CodeMeaning: 'medio-lateral oblique' }] }, 'MLO'],
  [{ ViewPosition: 'ML' }, 'ML'],
  [{ ViewPosition: 'LMO' }, 'LMO'],
  [{ ViewPosition: 'LMLO' }, 'MLO'],
  [{ ViewPosition: 'AP' }, null],
])('%j is the view %s', async (elements, view) => {
  expect((await factsOf(elements)).view).toBe(view);
});

it.each([
  [coded('R-10226', 'R-102D7', '399163009'), ['magnified', 'spot']],
  [coded('R-10226', '399209000'), ['implant-displaced']],
  [{ ViewPosition: 'MLOID' }, ['implant-displaced']],
  [{ BreastImplantPresent: 'YES' }, ['implant']],
  [{ ImageType: ['DERIVED', 'PRIMARY', 'TOMOSYNTHESIS', 'GENERATED_2D'] }, ['synthetic-2d']],
  [{ SeriesDescription: 'L MLO C-View' }, ['synthetic-2d']],
  [{ EstimatedRadiographicMagnificationFactor: 1.8 }, ['magnified']],
  [{ EstimatedRadiographicMagnificationFactor: 1.07, BreastImplantPresent: 'NO', Modality: 'RG' }, []],
  [{ Modality: 'CT' }, ['not-mammogram']],
  [{ Modality: 'DX', BodyPartExamined: 'KNEE' }, ['not-mammogram']],
])('%j is marked %j', async (elements, marks) => {
  expect((await factsOf(elements)).marks).toEqual(marks);
});

it.each([
  ['A\\FR', []],
  ['P\\L', []],
  ['A\\HR', ['turned']],
  ['FL\\A', ['turned']],
])('an image with the orientation %s has the marks %j', async (orientation, marks) => {
  expect((await factsOf({ PatientOrientation: orientation.split('\\') })).marks).toEqual(marks);
});

it('finds the side, spacing and window of a one-frame object in its functional groups', async () => {
  const { facts, image } = await readImage(
    dicomOf([0, 100], {
      NumberOfFrames: 1,
      SharedFunctionalGroupsSequence: [
        {
          FrameAnatomySequence: [{ FrameLaterality: 'L' }],
          PixelMeasuresSequence: [{ PixelSpacing: [0.1, 0.1] }],
        },
      ],
      PerFrameFunctionalGroupsSequence: [{ FrameVOILUTSequence: [{ WindowCenter: 60, WindowWidth: 80 }] }],
    }),
  );
  expect(facts).toMatchObject({ laterality: 'L', spacing: { x: 0.1, y: 0.1 } });
  expect(image.greyscale.presets).toMatchObject([{ center: 60, width: 80 }]);
});

it('takes the side of the image before that of the series', async () => {
  expect((await factsOf({ ImageLaterality: 'R', Laterality: 'L' })).laterality).toBe('R');
  expect((await factsOf({ Laterality: 'L' })).laterality).toBe('L');
});

it('reads past an invalid orientation and date, and leaves them unknown', async () => {
  expect(await factsOf({ PatientOrientation: ['P', 'FL'] })).toMatchObject({ orientation: ['P', 'FL'] });
  for (const PatientOrientation of [['X'], ['A', 'A'], ['', '']]) {
    expect(await factsOf({ PatientOrientation, StudyDate: '00000000' })).toMatchObject({
      orientation: null,
      studyDate: null,
    });
  }
});

describe('spacing', () => {
  const imager = { ImagerPixelSpacing: [0.1, 0.1] };
  const magnified = (factor: number) => ({ ...imager, EstimatedRadiographicMagnificationFactor: factor });

  it.each([
    ['has the distance between rows first', { PixelSpacing: [0.1, 0.2] }, { x: 0.2, y: 0.1 }],
    [
      'is calibrated where the file is',
      { ...imager, PixelSpacing: [0.09, 0.09] },
      { x: 0.09, source: 'pixel-spacing' },
    ],
    ['allows for magnification', magnified(2), { x: 0.05, source: 'imager', contradicted: false }],
    ['ignores an impossible magnification', magnified(0.1), { x: 0.1 }],
    ['flags a contradiction', { ...imager, PixelSpacing: [0.975, 0.975] }, { x: 0.1, contradicted: true }],
    [
      'falls back on the scanner’s',
      { PixelSpacing: [0, 0], NominalScannedPixelSpacing: [0.05, 0.05] },
      { x: 0.05, source: 'nominal-scanned' },
    ],
  ])('%s', async (_, elements, spacing) => {
    expect((await factsOf(elements)).spacing).toMatchObject(spacing);
  });
});

/** dcmjs writes UTF-8 alone, so the character set and the name's bytes are put in afterwards. */
function withName(characterSet: string, hex: string) {
  const name = Buffer.from(hex, 'hex');
  const file = dicomOf([0, 1], {
    SpecificCharacterSet: ['C'.repeat(16), 'C'.repeat(16)],
    PatientName: 'N'.repeat(name.length),
  });
  file.write(characterSet.padEnd(33), file.indexOf('CCCC'));
  name.copy(file, file.indexOf('N'.repeat(name.length), file.indexOf('PN') + 2));
  return file;
}

it.each([
  ['ISO_IR 100', '4ae972f46d65', 'Jérôme'],
  ['', '4ae972f46d65', 'Jérôme'],
  ['ISO_IR 101', 'a3f364bc', 'Łódź'],
  ['ISO_IR 109', 'd5f5', 'Ġġ'],
  ['ISO_IR 110', 'c0e0', 'Āā'],
  ['ISO_IR 144', 'b8d2d0dd', 'Иван'],
  ['ISO_IR 127', 'd9e4ea', 'علي'],
  ['ISO_IR 126', 'c6f9de', 'Ζωή'],
  ['ISO_IR 138', 'e3ef', 'דן'],
  ['ISO_IR 148', '49fefd6b', 'Işık'],
  ['ISO_IR 203', 'bc756672', 'Œufr'],
  ['ISO_IR 166', 'b9d2c2', 'นาย'],
  ['ISO_IR 13', 'd4cfc0de', 'ﾔﾏﾀﾞ'],
  ['ISO_IR 192', 'e78e8b3d', '王'],
  ['GB18030', 'cdf55ed0a1', '王^小'],
  ['GBK', 'cdf55ed0a1', '王^小'],
  ['\\ISO 2022 IR 87', '1b24423b3345441b2842', '山田'],
  ['\\ISO 2022 IR 159', '1b24284430211b2842', '丂'],
  ['\\ISO 2022 IR 149', '1b242943c8ab', '홍'],
  ['\\ISO 2022 IR 58', '1b242941d5c5', '张'],
  ['ISO IR 100', '4ae972f46d65', 'Jérôme'],
  ['NONSENSE', '416e6e61', 'Anna'],
])('decodes a name in the character set "%s"', async (characterSet, hex, name) => {
  expect((await readImage(withName(characterSet, hex))).facts.patientName).toBe(name);
});
