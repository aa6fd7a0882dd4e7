import type { Picture } from '#shared/picture.ts';

/** An 8-bit grey PNG. The work is done off the calling thread. */
export async function encodePng({ width, height, pixels }: Picture): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const image = sharp(pixels, { raw: { width, height, channels: 1 } });
  return image.toColourspace('b-w').png({ compressionLevel: 2 }).toBuffer();
}
