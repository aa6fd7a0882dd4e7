import type { Picture } from '#shared/picture.ts';
import { readImage } from '../read-image.ts';

/** Whatever is above half the brightest value is inside, so 0/1, 0/255, 1-bit and soft-edged masks all agree. */
export async function readMask(bytes: Buffer): Promise<Picture> {
  const { width, height, levels } = (await readImage(bytes)).image;
  let brightest = 0;
  for (let i = 0; i < levels.length; i++) brightest = Math.max(brightest, levels[i]);
  const pixels = new Uint8Array(levels.length);
  for (let i = 0; i < levels.length; i++) pixels[i] = 2 * levels[i] > brightest ? 255 : 0;
  return { width, height, pixels };
}
