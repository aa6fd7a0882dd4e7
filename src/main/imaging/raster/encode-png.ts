import type { Size } from '#shared/picture.ts';

const GREY = 0;
const [NO_FILTER, FILTER_UP] = [0, 2];

/**
 * An 8- or 16-bit grey PNG. It takes 3 to 30 ms a megapixel, so leave large ones to a decode thread.
 * A mask packs as well and twice as fast unfiltered.
 */
export async function encodePng(
  { width, height, pixels }: Size & { pixels: Uint8Array | Uint16Array },
  content: 'picture' | 'mask' = 'picture',
): Promise<Buffer> {
  const { PNG } = await import('pngjs');
  const bitDepth = pixels instanceof Uint16Array ? 16 : 8;
  // pngjs writes 8-bit data as it is, but reads 16-bit data from the start of its buffer and swaps it itself.
  const data =
    bitDepth === 16
      ? Buffer.from(pixels.slice().buffer)
      : Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length);
  const filterType = content === 'mask' ? NO_FILTER : FILTER_UP;
  const options = {
    bitDepth,
    colorType: GREY,
    inputColorType: GREY,
    inputHasAlpha: false,
    filterType,
  } as const;
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data }), options);
}
