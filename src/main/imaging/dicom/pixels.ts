import dicomParser, { type DataSet } from 'dicom-parser';
import type { Levels } from '#shared/greyscale/stored-image.ts';
import { UserError } from '#shared/user-error.ts';
import type { Frame } from '../codecs/frame.ts';
import { decodeJpeg2000 } from '../codecs/jpeg-2000.ts';
import { decodeWith, type NativeCodec } from '../codecs/native-codecs.ts';
import { blank, cutShort, damagedPixels, refusingAs } from '../refusals.ts';
import { type DicomFile, isBigEndian } from './parse.ts';
import { offsetOf, type PixelLayout } from './pixel-layout.ts';
import { bytesOf, TAG } from './tags.ts';

/** By what follows `1.2.840.10008.1.2.` in the transfer syntax (PS3.6 A). */
const CODECS = new Map<string, NativeCodec | 'jpeg-2000'>([
  ['5', 'decodeRle'],
  ...['4.50', '4.51', '4.53', '4.55', '4.57', '4.70'].map((uid) => [uid, 'decodeJpeg'] as const),
  ...['4.80', '4.81'].map((uid) => [uid, 'decodeJpegLs'] as const),
  ...['4.90', '4.91', '4.201', '4.202', '4.203'].map((uid) => [uid, 'jpeg-2000'] as const),
]);

/** JPEG's EOI and JPEG 2000's EOC. Writers pad after it, and a JP2 wrapper may go on. */
const END_MARKER = Buffer.from('ffd9', 'hex');
const MAX_TRAILER_BYTES = 4096;
/** Uncompressed data is sometimes padded; much more than this is frames or channels that the header omits. */
const MAX_PADDED = 1.5;

function unsupported(transferSyntax: string): UserError {
  const retired = /^1\.2\.840\.10008\.1\.2\.4\.[56]\d$/.test(transferSyntax);
  const name = retired ? 'a retired JPEG process' : 'an unsupported method';
  const uid = transferSyntax.replaceAll(/[^\d.]/g, '').slice(0, 64);
  return new UserError(`The image is compressed with ${name} (transfer syntax ${uid}).`);
}

function plainFrame(dataSet: DataSet, { width, height, bitsAllocated }: PixelLayout): Frame {
  const length = (width * height * bitsAllocated) / 8;
  const bytes = bytesOf(dataSet, TAG.pixelData);
  if (bytes.length < length) throw cutShort();
  if (bytes.length > MAX_PADDED * length + 1) {
    throw new UserError('The pixel data does not match the size in the DICOM header.');
  }
  const inWords = bitsAllocated === 16 || dataSet.elements[TAG.pixelData].vr === 'OW';
  const copy = new Uint8Array(bytes);
  if (inWords && isBigEndian(dataSet)) Buffer.from(copy.buffer).swap16();
  return { width, height, bytes: copy.subarray(0, length) };
}

async function compressedFrame(file: DicomFile, layout: PixelLayout, maxSize: number): Promise<Frame> {
  const { dataSet, transferSyntax } = file;
  const codec = CODECS.get(transferSyntax.replace('1.2.840.10008.1.2.', ''));
  if (!codec) throw unsupported(transferSyntax);
  const element = dataSet.elements[TAG.pixelData];
  const fragments = element.fragments ?? [];
  if (fragments.some(({ position, length }) => position + length > dataSet.byteArray.length))
    throw cutShort();
  const joined = dicomParser.readEncapsulatedPixelDataFromFragments(dataSet, element, 0, fragments.length);
  const encoded = Buffer.from(joined.buffer, joined.byteOffset, joined.length);
  // The codecs would fill what is missing with grey.
  if (codec !== 'decodeRle' && !encoded.includes(END_MARKER, -MAX_TRAILER_BYTES)) throw cutShort();
  return codec === 'jpeg-2000'
    ? decodeJpeg2000(encoded, layout, maxSize)
    : decodeWith(codec, encoded, layout);
}

/** Drops the bits around each value, and takes two's complement to counting from the lowest value. */
function normalise(levels: Uint16Array, layout: PixelLayout): void {
  const twice = (word: number): number => word | (word << 16);
  const [shift, mask, signBit] = [layout.shift, twice(2 ** layout.bitsStored - 1), twice(-offsetOf(layout))];
  // Two values at a time, then any odd one.
  const pairs = new Int32Array(levels.buffer, 0, levels.length >> 1);
  for (let i = 0, count = pairs.length; i < count; i++) pairs[i] = ((pairs[i] >> shift) & mask) ^ signBit;
  if (levels.length % 2) levels[levels.length - 1] = ((levels.at(-1)! >> shift) & mask) ^ signBit;
}

function levelsOf({ width, height, bytes }: Frame, layout: PixelLayout): Levels {
  const count = width * height;
  // A stream may hold fewer bits than the header allocates, but not more. One byte may pad it to an even length.
  const inWords = bytes.length > count + 1 || (count === 1 && layout.bitsAllocated === 16);
  if (bytes.length < (inWords ? 2 : 1) * count || (inWords && layout.bitsAllocated === 8))
    throw damagedPixels();
  const levels = inWords
    ? new Uint16Array(bytes.buffer, 0, count)
    : new Uint16Array(bytes.subarray(0, count));
  if (layout.bitsStored < 16 || layout.signed) normalise(levels, layout);
  return { width, height, levels };
}

export function decodePixels(file: DicomFile, layout: PixelLayout, maxSize: number): Promise<Levels> {
  return refusingAs(damagedPixels, async () => {
    const { encapsulatedPixelData } = file.dataSet.elements[TAG.pixelData];
    if (!encapsulatedPixelData) return levelsOf(plainFrame(file.dataSet, layout), layout);
    const decoded = levelsOf(await compressedFrame(file, layout, maxSize), { ...layout, shift: 0 });
    // Some codecs answer a broken stream with zeros.
    if (decoded.levels.every((level) => level === decoded.levels[0])) throw blank();
    return decoded;
  });
}
