import { convertBytes } from 'dicom-character-set';
import type { DataSet } from 'dicom-parser';

export const TAG = {
  transferSyntax: 'x00020010',
  specificCharacterSet: 'x00080005',
  imageType: 'x00080008',
  sopClassUid: 'x00080016',
  sopInstanceUid: 'x00080018',
  studyDate: 'x00080020',
  modality: 'x00080060',
  presentationIntentType: 'x00080068',
  manufacturer: 'x00080070',
  codeValue: 'x00080100',
  codeMeaning: 'x00080104',
  seriesDescription: 'x0008103e',
  manufacturerModelName: 'x00081090',
  patientName: 'x00100010',
  patientId: 'x00100020',
  issuerOfPatientId: 'x00100021',
  bodyPartExamined: 'x00180015',
  magnificationFactor: 'x00181114',
  imagerPixelSpacing: 'x00181164',
  nominalScannedPixelSpacing: 'x00182010',
  viewPosition: 'x00185101',
  studyInstanceUid: 'x0020000d',
  patientOrientation: 'x00200020',
  laterality: 'x00200060',
  imageLaterality: 'x00200062',
  frameLaterality: 'x00209072',
  samplesPerPixel: 'x00280002',
  photometricInterpretation: 'x00280004',
  numberOfFrames: 'x00280008',
  rows: 'x00280010',
  columns: 'x00280011',
  pixelSpacing: 'x00280030',
  bitsAllocated: 'x00280100',
  bitsStored: 'x00280101',
  highBit: 'x00280102',
  pixelRepresentation: 'x00280103',
  pixelPaddingValue: 'x00280120',
  pixelPaddingRangeLimit: 'x00280121',
  pixelIntensityRelationship: 'x00281040',
  pixelIntensityRelationshipSign: 'x00281041',
  windowCenter: 'x00281050',
  windowWidth: 'x00281051',
  rescaleIntercept: 'x00281052',
  rescaleSlope: 'x00281053',
  windowExplanation: 'x00281055',
  voiLutFunction: 'x00281056',
  breastImplantPresent: 'x00281300',
  modalityLutSequence: 'x00283000',
  lutDescriptor: 'x00283002',
  lutExplanation: 'x00283003',
  lutData: 'x00283006',
  voiLutSequence: 'x00283010',
  viewCodeSequence: 'x00540220',
  viewModifierCodeSequence: 'x00540222',
  presentationLutShape: 'x20500020',
  sharedFunctionalGroups: 'x52009229',
  perFrameFunctionalGroups: 'x52009230',
  pixelData: 'x7fe00010',
} as const;

/** Several times what DICOM allows any name, id or description that is read here. */
const MAX_TEXT_BYTES = 4096;

/** An element's value as it lies in the file; empty if there is none. */
export function bytesOf(dataSet: DataSet, tag: string): Uint8Array {
  const { dataOffset, length } = dataSet.elements[tag] ?? { dataOffset: 0, length: 0 };
  return dataSet.byteArray.subarray(dataOffset, dataOffset + length);
}

function decodeText(bytes: Uint8Array, characterSet: string, vr: string): string {
  try {
    return convertBytes(characterSet.replace(/^ISO[ -]IR/, 'ISO_IR'), bytes, { vr });
  } catch {
    // The library lacks Latin-9 (PS3.3 C.12.1.1.2), and an invalid character set is no reason to refuse an image.
    return new TextDecoder(characterSet.endsWith('IR 203') ? 'iso-8859-15' : 'latin1').decode(bytes);
  }
}

/** Free text, decoded. A sequence item inherits its character set, so pass the `root` data set with one. */
export function textOf(dataSet: DataSet, tag: string, root = dataSet): string | null {
  // Files that name no character set should be ASCII, and are often Latin-1.
  const characterSet =
    codeOf(dataSet, TAG.specificCharacterSet) || codeOf(root, TAG.specificCharacterSet) || 'ISO_IR 100';
  const vr = tag === TAG.patientName ? 'PN' : (dataSet.elements[tag]?.vr ?? 'LO');
  const bytes = bytesOf(dataSet, tag).subarray(0, MAX_TEXT_BYTES);
  return decodeText(bytes, characterSet, vr).replaceAll('\0', '').trim() || null;
}

/** A code string in upper case; empty if there is none. */
export function codeOf(dataSet: DataSet, tag: string): string {
  return dataSet.string(tag)?.toUpperCase() ?? '';
}

/** The values of a DS or IS element; NaN where one is invalid. */
export function numbersOf(dataSet: DataSet, tag: string): number[] {
  const values = dataSet.string(tag)?.split('\\') ?? [];
  return values.map((value) => (value.trim() && Number.isFinite(Number(value)) ? Number(value) : NaN));
}

export function itemsOf(dataSet: DataSet, tag: string): DataSet[] {
  return dataSet.elements[tag]?.items?.flatMap((item) => item.dataSet ?? []) ?? [];
}
