import { inflateRawSync } from 'node:zlib';
import dicomParser, { type DataSet } from 'dicom-parser';
import { isUserError, UserError } from '#shared/user-error.ts';
import { hasPreamble } from '../file-format.ts';
import { MAX_FILE_BYTES, MAX_FILE_MEGABYTES } from '../limits.ts';
import { cutShort } from '../refusals.ts';
import { TAG } from './tags.ts';

const IMPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2';
export const EXPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2.1';
const EXPLICIT_BIG_ENDIAN = '1.2.840.10008.1.2.2';
export const DEFLATED = '1.2.840.10008.1.2.1.99';

export interface DicomFile {
  dataSet: DataSet;
  transferSyntax: string;
}

/** dicom-parser returns garbage for a wrong guess, so the encoding is read off the first element. */
function encodingOf(dataSet: Buffer): string {
  if (!/^[A-Z]{2}$/.test(dataSet.toString('latin1', 4, 6))) return IMPLICIT_LITTLE_ENDIAN;
  return dataSet[0] === 0 ? EXPLICIT_BIG_ENDIAN : EXPLICIT_LITTLE_ENDIAN;
}

/** The data set after the file meta group, and the transfer syntax that the group names, if there is one. */
function splitMetaGroup(bytes: Buffer): { body: Buffer; declared?: string } {
  const start = hasPreamble(bytes) ? 132 : bytes.toString('latin1', 0, 4) === 'DICM' ? 4 : 0;
  const stream = new dicomParser.ByteStream(dicomParser.littleEndianByteArrayParser, bytes, start);
  let declared: string | undefined;
  while (bytes.readUInt16LE(stream.position) === 2) {
    const { tag, dataOffset, length } = dicomParser.readDicomElementExplicit(stream, []);
    if (tag === TAG.transferSyntax) declared = dicomParser.readFixedString(bytes, dataOffset, length).trim();
  }
  return { body: bytes.subarray(stream.position), declared };
}

function parseBody(body: Buffer, encoding: string): DataSet {
  try {
    return dicomParser.parseDicom(body, { TransferSyntaxUID: encoding });
  } catch (error) {
    // Stray bytes after whole pixel data are harmless.
    const { dataSet } = error as { dataSet?: DataSet };
    const pixels = dataSet?.elements[TAG.pixelData];
    if (dataSet && pixels && pixels.dataOffset + pixels.length <= body.length) return dataSet;
    if (pixels) throw cutShort();
    throw error;
  }
}

/** Any DICOM object, with or without its preamble and meta group. Offsets are into `dataSet.byteArray`. */
export function parseDicomFile(bytes: Buffer): DicomFile {
  try {
    const { body, declared } = splitMetaGroup(bytes);
    const plain = declared === DEFLATED ? inflateRawSync(body, { maxOutputLength: MAX_FILE_BYTES }) : body;
    const encoding = encodingOf(plain);
    return { dataSet: parseBody(plain, encoding), transferSyntax: declared || encoding };
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    if ((cause as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') {
      throw new UserError(`The file expands to more than the limit of ${MAX_FILE_MEGABYTES} MB.`);
    }
    throw new UserError('The DICOM file is truncated or corrupt.', { cause });
  }
}

export function isBigEndian(dataSet: DataSet): boolean {
  return dataSet.byteArrayParser === dicomParser.bigEndianByteArrayParser;
}
