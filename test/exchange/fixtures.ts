import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DataSet, readFileBytes, writeFileBytes } from '#exchange/dicom/part10.ts';
import type { Author, Result } from '#exchange/dicom/result.ts';
import { sourceHeaderOf } from '#exchange/dicom/source-header.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import { outlinePolygon } from '#shared/boundary/edge.ts';
import { scratch } from '#test/support/scratch.ts';

export const MAMMOGRAM_CLASS = '1.2.840.10008.5.1.4.1.1.1.2';
export const READER: Author = { kind: 'reader', name: 'Åsa Öberg', modelId: 'starter' };
export const MODEL: Author = { kind: 'model', modelId: 'starter' };

/** Just enough of an image to be stored and referred to. Its odd width makes rows straddle bytes in a SEG. */
export function tinyImage(number: number, fields: DataSet = {}) {
  return writeFileBytes({
    SpecificCharacterSet: 'ISO_IR 192',
    SOPClassUID: MAMMOGRAM_CLASS,
    SOPInstanceUID: `2.25.3${number}`,
    StudyInstanceUID: '2.25.1',
    SeriesInstanceUID: `2.25.2${number}`,
    Modality: 'MG',
    PatientName: 'Müller^Jördis',
    PatientID: 'P-1',
    StudyDate: '20240229',
    SamplesPerPixel: 1,
    PhotometricInterpretation: 'MONOCHROME2',
    Rows: 50,
    Columns: 37,
    BitsAllocated: 16,
    BitsStored: 12,
    HighBit: 11,
    PixelRepresentation: 0,
    PixelData: Uint16Array.from({ length: 37 * 50 }, (_, index) => index).buffer,
    _vrMap: { PixelData: 'OW' },
    ...fields,
  });
}

/** A muscle in the image's top right corner, with everything that the writers take. */
export function resultFor(image: Uint8Array, author = READER, id = 'label-1') {
  const source = sourceHeaderOf(readFileBytes(image, 'header'));
  const size = { width: Number(source.elements.Columns), height: Number(source.elements.Rows) };
  const { width, height } = size;
  const outline = {
    chestWall: 'right' as const,
    chestWallX: width,
    y: [0, height / 4, height / 2],
    x: [0.5 * width, 0.7 * width, width],
  };
  const result: Result = {
    id,
    source,
    size,
    spacing: null,
    laterality: 'R',
    author,
    madeAt: new Date('2027-01-02T03:04:05Z'),
  };
  return { result, mask: outlineToMask(outline, size), polygon: outlinePolygon(outline, size) };
}

/** A new authority, and one certificate for loopback that it signed. */
export function makeCertificates() {
  const cwd = scratch();
  // Not every openssl finds a configuration of its own.
  writeFileSync(join(cwd, 'empty.cnf'), '');
  const request = (options: string) =>
    execFileSync(
      'openssl',
      `req -config empty.cnf -x509 -newkey rsa:2048 -nodes -days 2 ${options}`.split(' '),
      {
        cwd,
        stdio: 'ignore',
      },
    );
  request(
    '-subj /CN=authority -keyout authority.key -out authority.pem -addext basicConstraints=critical,CA:true',
  );
  request(
    '-subj /CN=site -keyout site.key -out site.pem -CA authority.pem -CAkey authority.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false',
  );
  return {
    certificate: join(cwd, 'site.pem'),
    key: join(cwd, 'site.key'),
    authority: join(cwd, 'authority.pem'),
  };
}

/** A file less its preamble and meta group. */
export function dataSetOf(file: Uint8Array) {
  const bytes = Buffer.from(file);
  return bytes.subarray(144 + bytes.readUInt32LE(140));
}
