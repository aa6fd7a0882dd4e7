import type { Picture } from '#shared/picture.ts';
import { UserError } from '#shared/user-error.ts';
import { formatOf } from '../file-format.ts';
import type { Samples } from './raster.ts';

/** How strongly each pixel is painted, in whatever colour; transparent is unpainted. */
function paintOf({ samples, channels, levelCount }: Samples): Uint8Array | Uint16Array {
  if (channels === 1) return samples;
  const colours = channels > 2 ? 3 : 1;
  const paint = new Uint16Array(samples.length / channels);
  const seeThrough =
    channels > colours && samples.some((sample, at) => at % channels === colours && sample === 0);
  for (let i = 0, at = 0; i < paint.length; i++, at += channels) {
    const opacity = channels > colours ? samples[at + colours] / (levelCount - 1) : 1;
    const brightness = colours > 1 ? Math.max(samples[at], samples[at + 1], samples[at + 2]) : samples[at];
    // Black paint still counts for something, where it is all that there is.
    paint[i] = Math.ceil(opacity * Math.max(brightness, Number(seeThrough)));
  }
  return paint;
}

/** Whatever is above half the brightest value is inside, so 0/1, 0/255, 1-bit and soft-edged masks all agree. */
export async function readMask(bytes: Buffer): Promise<Picture> {
  const format = formatOf(bytes);
  if (!format || format === 'dicom' || format === 'zip')
    throw new UserError('The mask is not a PNG, TIFF, PGM or JPEG image.');
  const { decodeSamples } = await import('./samples.ts');
  const decoded = await decodeSamples(bytes, format);
  const paint = paintOf(decoded);
  let brightest = 0;
  for (let i = 0; i < paint.length; i++) brightest = Math.max(brightest, paint[i]);
  const pixels = new Uint8Array(paint.length);
  for (let i = 0; i < paint.length; i++) pixels[i] = 2 * paint[i] > brightest ? 255 : 0;
  return { width: decoded.width, height: decoded.height, pixels };
}
