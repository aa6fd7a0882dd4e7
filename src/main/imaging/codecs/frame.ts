import type { Size } from '#shared/picture.ts';

/** What a codec gives: one sample a pixel, of one or two little-endian bytes.  */
export interface Frame extends Size {
  bytes: Uint8Array;
}
