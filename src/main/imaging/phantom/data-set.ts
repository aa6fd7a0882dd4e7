import { PHANTOM_MODEL_NAME } from '../dicom/facts.ts';
import type { Phantom } from './phantom.ts';
import { BITS, MM_PER_PIXEL } from './render.ts';

const MAMMOGRAM_FOR_PRESENTATION = '1.2.840.10008.5.1.4.1.1.1.2';
const [DATE, TIME] = ['20250101', '120000'];

const snomed = (CodeValue: string, CodeMeaning: string): object => ({
  CodeValue,
  CodingSchemeDesignator: 'SCT',
  CodeMeaning,
});
const VIEWS = { MLO: snomed('399368009', 'medio-lateral oblique'), CC: snomed('399162004', 'cranio-caudal') };
const ORIENTATIONS = { RMLO: ['P', 'FL'], LMLO: ['A', 'FR'], RCC: ['P', 'L'], LCC: ['A', 'R'] };

/** A Digital Mammography X-Ray Image (PS3.3 A.27), by keyword. */
export function phantomDataSet(
  { patientId, laterality, view, size, values }: Phantom,
  uidOf: (...parts: string[]) => string,
): Record<string, unknown> & Record<'SOPClassUID' | 'SOPInstanceUID', string> {
  return {
    SOPClassUID: MAMMOGRAM_FOR_PRESENTATION,
    SOPInstanceUID: uidOf('image', patientId, laterality, view),
    PatientName: `Phantom^${patientId}`,
    PatientID: patientId,
    PatientBirthDate: null,
    PatientSex: 'O',
    StudyInstanceUID: uidOf('study', patientId),
    StudyDate: DATE,
    StudyTime: TIME,
    StudyID: '1',
    StudyDescription: 'Synthetic phantom, not a patient',
    AccessionNumber: null,
    ReferringPhysicianName: null,
    SeriesInstanceUID: uidOf('series', patientId, laterality, view),
    SeriesNumber: Object.keys(ORIENTATIONS).indexOf(laterality + view) + 1,
    InstanceNumber: 1,
    Modality: 'MG',
    PresentationIntentType: 'FOR PRESENTATION',
    Manufacturer: 'Pecline',
    ManufacturerModelName: PHANTOM_MODEL_NAME,
    ImageType: ['DERIVED', 'SECONDARY', ''],
    ImageLaterality: laterality,
    PatientOrientation: ORIENTATIONS[`${laterality}${view}`],
    ViewPosition: view,
    ViewCodeSequence: [{ ...VIEWS[view], ViewModifierCodeSequence: [] }],
    AnatomicRegionSequence: [snomed('76752008', 'Breast')],
    OrganExposed: 'BREAST',
    PositionerType: 'MAMMOGRAPHIC',
    DetectorType: null,
    AcquisitionContextSequence: [],
    ImagerPixelSpacing: [MM_PER_PIXEL, MM_PER_PIXEL],
    BurnedInAnnotation: 'NO',
    LossyImageCompression: '00',
    SamplesPerPixel: 1,
    PhotometricInterpretation: 'MONOCHROME2',
    Rows: size.height,
    Columns: size.width,
    BitsAllocated: 16,
    BitsStored: BITS,
    HighBit: BITS - 1,
    PixelRepresentation: 0,
    PixelIntensityRelationship: 'LOG',
    PixelIntensityRelationshipSign: -1,
    RescaleIntercept: 0,
    RescaleSlope: 1,
    RescaleType: 'US',
    WindowCenter: [2048, 1900],
    WindowWidth: [4096, 2800],
    WindowCenterWidthExplanation: ['NORMAL', 'HARDER'],
    PresentationLUTShape: 'IDENTITY',
    PixelData: [values.buffer],
    _vrMap: { PixelData: 'OW' },
  };
}
