import type { Levels } from '#shared/greyscale/stored-image.ts';

/** The grey of a PNG, TIFF, PGM or JPEG file. */
export interface Raster extends Levels {
  levelCount: number;
}
