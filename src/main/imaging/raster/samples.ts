import { JsColorType, Transformer } from '@napi-rs/image';
import { imageSize } from 'image-size';
import type { Size } from '#shared/picture.ts';
import { messageOf, UserError } from '#shared/user-error.ts';
import { checkSize } from '../limits.ts';
import { cutShort, damagedPixels, refusingAs } from '../refusals.ts';
import { decodePgm } from './pgm.ts';
import type { RasterFormat, Samples } from './raster.ts';

const TIFF_NEW_SUBFILE_TYPE = 254;

/** The decoder fills the rest of a cut JPEG with grey. A whole one has EOI after its last start of scan. */
function isWholeJpeg(bytes: Buffer): boolean {
  return bytes.lastIndexOf('ffd9', undefined, 'hex') > bytes.lastIndexOf('ffda', undefined, 'hex');
}

/** The decoder reads the first page alone. A second directory is a page unless it is a thumbnail (TIFF 6.0 §2, §8). */
function hasSecondPage(bytes: Buffer): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const little = bytes.toString('latin1', 0, 2) === 'II';
  const first = view.getUint32(4, little);
  const second = view.getUint32(first + 2 + 12 * view.getUint16(first, little), little);
  if (second === 0) return false;
  return !(
    view.getUint16(second + 2, little) === TIFF_NEW_SUBFILE_TYPE && view.getUint32(second + 10, little) & 1
  );
}

function checkHeader(bytes: Buffer, format: RasterFormat): void {
  const header: Size & { type?: string } = imageSize(bytes);
  checkSize(header);
  if (header.type === 'bigtiff')
    throw new UserError('BigTIFF cannot be read; save it as a plain TIFF or a PNG.');
  if (format === 'jpeg' && !isWholeJpeg(bytes)) throw cutShort();
  if (format === 'tiff' && hasSecondPage(bytes)) {
    throw new UserError('This TIFF has several pages; only single images can be read.');
  }
}

const unsupportedValues = (): UserError =>
  new UserError('Only unsigned 8- and 16-bit values can be read; save it as such a PNG.');

function refusalOf(cause: unknown): UserError {
  if (/does not support/.test(messageOf(cause))) return unsupportedValues();
  return /end of file|fill whole buffer/.test(messageOf(cause)) ? cutShort() : damagedPixels(cause);
}

/** Samples as stored: no colour profile, no EXIF rotation. */
export function decodeSamples(bytes: Buffer, format: RasterFormat): Promise<Samples> {
  return refusingAs(refusalOf, async () => {
    if (format === 'pgm') return decodePgm(bytes);
    checkHeader(bytes, format);
    const file = new Transformer(bytes);
    const { width, height, colorType } = file.metadataSync();
    if (colorType > JsColorType.Rgba16) throw unsupportedValues();
    const deep = colorType >= JsColorType.L16;
    const raw = file.rawPixelsSync();
    const samples = deep ? new Uint16Array(raw.buffer, raw.byteOffset, raw.length / 2) : raw;
    return {
      width,
      height,
      levelCount: deep ? 2 ** 16 : 256,
      channels: samples.length / (width * height),
      samples,
    };
  });
}
