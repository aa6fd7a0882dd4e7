import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import codecs from 'dcmjs-codecs';
import { dataSetBytes, fileHeader } from '#exchange/dicom/part10.ts';
import { EXPLICIT_LITTLE_ENDIAN } from '#exchange/dicom/uids.ts';

export type Elements = Record<string, unknown>;
export type Values = Uint8Array | Uint16Array | Int16Array;

const MAMMOGRAM = '1.2.840.10008.5.1.4.1.1.1.2';

function headerOf(values: Values, elements: Elements) {
  const bits = 8 * values.BYTES_PER_ELEMENT;
  const { Columns = values.length, BitsStored = bits } = elements as Record<string, number>;
  const header = {
    SOPClassUID: MAMMOGRAM,
    SOPInstanceUID: '2.25.1',
    SamplesPerPixel: 1,
    PhotometricInterpretation: 'MONOCHROME2',
    Columns,
    Rows: values.length / Columns,
    BitsAllocated: bits,
    BitsStored,
    HighBit: BitsStored - 1,
    PixelRepresentation: Number(values instanceof Int16Array),
    ...elements,
  };
  return Object.fromEntries(Object.entries(header).filter(([, value]) => value !== undefined));
}

function fileOf(dataSet: Elements, transferSyntax: string) {
  const meta = fileHeader(dataSet.SOPClassUID as string, dataSet.SOPInstanceUID as string, transferSyntax);
  return Buffer.concat([meta, dataSetBytes(dataSet, EXPLICIT_LITTLE_ENDIAN)]);
}

/** An uncompressed image, of one row unless `Columns` is given. An undefined element is left out. */
export function dicomOf(values: Values | number[], elements: Elements = {}) {
  const typed = Array.isArray(values) ? Uint16Array.from(values) : values;
  const _vrMap = { PixelData: typed instanceof Uint8Array ? 'OB' : 'OW' };
  return fileOf(
    { ...headerOf(typed, elements), PixelData: [typed.slice().buffer], _vrMap },
    EXPLICIT_LITTLE_ENDIAN,
  );
}

/** The header of `values` around a compressed stream. */
export function encapsulated(values: Values, elements: Elements, transferSyntax: string, stream: Uint8Array) {
  const padded = Buffer.concat([stream], stream.length + (stream.length % 2));
  const length = Buffer.from(Uint32Array.of(padded.length).buffer);
  const [start, item, end] = ['e07f10004f420000fffffffffeff00e000000000', 'feff00e0', 'feffdde000000000'].map(
    (hex) => Buffer.from(hex, 'hex'),
  );
  return Buffer.concat([
    fileOf(headerOf(values, elements), transferSyntax),
    start,
    item,
    length,
    padded,
    end,
  ]);
}

/** A lossless JPEG 2000 or HTJ2K codestream, which dcmtk cannot write. */
export async function waveletStream(
  values: Values,
  width: number,
  codec: 'encodeJpeg2000' | 'encodeHtJpeg2000',
) {
  const { Context, NativeCodecs } = codecs;
  if (!NativeCodecs.isInitialized()) await NativeCodecs.initializeAsync();
  const context = new Context({
    width,
    height: values.length / width,
    bitsAllocated: 8 * values.BYTES_PER_ELEMENT,
    bitsStored: 8 * values.BYTES_PER_ELEMENT,
    samplesPerPixel: 1,
    pixelRepresentation: Number(values instanceof Int16Array),
    photometricInterpretation: 'MONOCHROME2',
    decodedBuffer: new Uint8Array(values.buffer),
  });
  return Buffer.from(NativeCodecs[codec](context, { lossy: false }).getEncodedBuffer()!);
}

/** What a dcmtk command line, such as `dcmcjpeg +e1`, makes of a file. */
export function dcmtk(command: string, file: Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'pecline-'));
  const [program, ...options] = command.split(' ');
  try {
    writeFileSync(join(folder, 'in'), file);
    execFileSync(program, ['-q', ...options, 'in', 'out'], { cwd: folder });
    return readFileSync(join(folder, 'out'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
