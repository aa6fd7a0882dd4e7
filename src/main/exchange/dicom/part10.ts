import { data, log } from 'dcmjs';
import { UserError } from '#shared/user-error.ts';
import { IMPLEMENTATION_CLASS_UID, IMPLEMENTATION_VERSION, EXPLICIT_LITTLE_ENDIAN } from './uids.ts';

// dcmjs prints the values that it dislikes, which may be a patient's.
for (const logger of [log, ...Object.values(log.getLoggers())]) logger.disableAll();

/** Elements by their keywords. A sequence is an array of data sets, and null is an empty value. */
export type DataSet = Record<string, unknown>;

export interface Instance extends DataSet {
  SOPClassUID: string;
  SOPInstanceUID: string;
}

const { DicomDict, DicomMessage, DicomMetaDictionary, WriteBufferStream } = data;
const PIXEL_DATA = '7FE00010';

export function writeFileBytes(instance: Instance): Uint8Array {
  return Buffer.concat([
    fileHeader(instance.SOPClassUID, instance.SOPInstanceUID, EXPLICIT_LITTLE_ENDIAN),
    dataSetBytes(instance, EXPLICIT_LITTLE_ENDIAN),
  ]);
}

/** The preamble and meta group, which turn the bytes of a data set into a file. */
export function fileHeader(sopClassUid: string, sopInstanceUid: string, transferSyntax: string): Uint8Array {
  const meta = DicomMetaDictionary.denaturalizeDataset({
    FileMetaInformationVersion: Uint8Array.of(0, 1).buffer,
    MediaStorageSOPClassUID: sopClassUid,
    MediaStorageSOPInstanceUID: sopInstanceUid,
    TransferSyntaxUID: transferSyntax,
    ImplementationClassUID: IMPLEMENTATION_CLASS_UID,
    ImplementationVersionName: IMPLEMENTATION_VERSION,
  });
  return new Uint8Array(new DicomDict(meta).write());
}

export function dataSetBytes(dataSet: DataSet, transferSyntax: string): Uint8Array {
  const stream = new WriteBufferStream();
  // dcmjs measures text in bytes where DICOM's limits are in characters.
  const options = { allowInvalidVRLength: true };
  DicomMessage.write(DicomMetaDictionary.denaturalizeDataset(dataSet), stream, transferSyntax, options);
  return new Uint8Array(stream.getBuffer());
}

/** The meta group and the data set as one. A header is read leniently, since real ones are often flawed. */
export function readFileBytes(bytes: Uint8Array, part: 'header' | 'whole'): DataSet {
  const options = part === 'header' ? { untilTag: PIXEL_DATA, ignoreErrors: true } : {};
  try {
    const file = DicomMessage.readFile(new Uint8Array(bytes).buffer, {
      allowMissingHeader: true,
      ...options,
    });
    return DicomMetaDictionary.naturalizeDataset({ ...file.meta, ...file.dict });
  } catch (cause) {
    throw new UserError('The DICOM file is damaged or cut short.', { cause });
  }
}

/** An element's values, whether it has none, one or several. */
export function valuesOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}

export function itemsOf(sequence: unknown): DataSet[] {
  return valuesOf(sequence).filter((item): item is DataSet => typeof item === 'object' && item !== null);
}

/** The first value as text, or '' for none. */
export function textOf(value: unknown): string {
  const [first] = valuesOf(value);
  if (typeof first === 'string' || typeof first === 'number') return String(first).trim();
  const [name] = itemsOf(first);
  const groups = [name?.Alphabetic, name?.Ideographic, name?.Phonetic];
  return groups
    .map((group) => (typeof group === 'string' ? group : ''))
    .join('=')
    .replace(/=+$/, '');
}
