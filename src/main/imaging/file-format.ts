import type { ImageFacts } from '#shared/contract/image.ts';

/** How much of a file's start `formatOf` looks at. It takes in a DICOM file's SOP class too. */
export const HEAD_BYTES = 512;

const IMAGE_EXTENSION = /\.(dcm|dicom|dic|ima|png|tiff?|pgm|jpe?g|jp2|bmp|gif|webp)$/i;

const SIGNATURES = [
  ['png', '\x89PNG'],
  ['jpeg', '\xff\xd8\xff'],
  ['tiff', 'II*\0'],
  ['tiff', 'MM\0*'],
  ['tiff', 'II+\0'],
  ['tiff', 'MM\0+'],
  ['zip', 'PK\x03\x04'],
  ['zip', 'PK\x05\x06'],
] as const;

export function hasPreamble(bytes: Buffer): boolean {
  return bytes.toString('latin1', 128, 132) === 'DICM';
}

/** With no preamble, a file starts with `DICM`, or with a low element of group 0002 or 0008 in either byte order. */
function startsLikeDataSet(bytes: Buffer): boolean {
  const start = bytes.toString('hex', 0, 4);
  return bytes.length > 8 && /^(4449434d|0[28]00[01].00|000800[01].)$/.test(start);
}

/** Goes by content alone, since names lie. */
export function formatOf(bytes: Buffer): ImageFacts['format'] | 'zip' | null {
  if (hasPreamble(bytes) || startsLikeDataSet(bytes)) return 'dicom';
  const start = bytes.toString('latin1', 0, 16);
  if (/^P[25]\s+[\d#]/.test(start)) return 'pgm';
  return SIGNATURES.find(([, signature]) => start.startsWith(signature))?.[0] ?? null;
}

export function hasImageExtension(name: string): boolean {
  return IMAGE_EXTENSION.test(name);
}

/** A name less a known image extension, so that `1.2.840.5` stays whole. */
export function stemOf(name: string): string {
  return name.replace(IMAGE_EXTENSION, '');
}
