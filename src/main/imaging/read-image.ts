import { UserError } from '#shared/user-error.ts';
import type { DecodedImage } from './decoded-image.ts';
import { readDicom } from './dicom/read-dicom.ts';
import { formatOf } from './file-format.ts';
import { readRaster } from './raster/read-raster.ts';

/** Codecs that can skip detail stop at the largest size within `maxSize`; the others give the full size. */
export async function readImage(
  bytes: Buffer,
  maxSize = Infinity,
  takesColour = false,
): Promise<DecodedImage> {
  if (bytes.length === 0) throw new UserError('The file is empty.');
  const format = formatOf(bytes);
  if (format === 'dicom') return readDicom(bytes, maxSize);
  if (format === 'zip') throw new UserError('This is a zip archive, not an image; unpack it first.');
  if (format === null) throw new UserError('This is not a DICOM, PNG, TIFF, PGM or JPEG image.');
  return readRaster(bytes, format, takesColour);
}
