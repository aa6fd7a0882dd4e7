import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Size } from '#shared/picture.ts';
import type { Mapping } from './mapping.ts';
import { resample, type Tile } from './resample.ts';

const lastTiles = new WeakMap<StoredImage, { placing: string; tile: Tile }>();

export function inScreenPixels({ width, height }: Size): Size {
  return { width: Math.ceil(width * devicePixelRatio), height: Math.ceil(height * devicePixelRatio) };
}

/** What a pane shows of an image. The last one is kept, so that the next case's can be made before its turn. */
export function tileOf(image: StoredImage, { x, y, scaleX, scaleY }: Mapping, pane: Size): Tile {
  const ratio = devicePixelRatio;
  // Whole pixels, so that at 1:1 each screen pixel is one of the image's and not a blend of four.
  const corner = { x: Math.round(x * ratio), y: Math.round(y * ratio) };
  const mapping = { ...corner, scaleX: scaleX * ratio, scaleY: scaleY * ratio };
  const screen = inScreenPixels(pane);
  const placing = JSON.stringify([mapping, screen]);
  if (lastTiles.get(image)?.placing !== placing)
    lastTiles.set(image, { placing, tile: resample(image, mapping, screen) });
  return lastTiles.get(image)!.tile;
}
