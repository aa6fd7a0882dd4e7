import type { Size } from '#shared/picture.ts';
import { encodePgm } from './pgm.ts';

/** An 8- or 16-bit grey PNG. It takes a few milliseconds a megapixel, so leave large ones to a decode thread. */
export async function encodePng(
  picture: Size & { pixels: Uint8Array | Uint16Array },
  content: 'picture' | 'mask' = 'picture',
): Promise<Buffer> {
  const { CompressionType, FilterType, Transformer } = await import('@napi-rs/image');
  // Searching for repeats is quick on a mask and packs it well; on a picture it is slow and gains little.
  const compressionType = content === 'mask' ? CompressionType.Default : CompressionType.Fast;
  return new Transformer(encodePgm(picture)).pngSync({ compressionType, filterType: FilterType.Up });
}
