import type { ImageFacts } from '#shared/contract/image.ts';
import type { Size } from '#shared/picture.ts';

export type RasterFormat = Exclude<ImageFacts['format'], 'dicom'>;

export interface Samples extends Size {
  /** Every sample is below this. */
  levelCount: number;
  /** Grey, grey and alpha, RGB, or RGBA; interleaved. */
  channels: number;
  samples: Uint8Array | Uint16Array;
}
