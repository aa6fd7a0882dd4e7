import type { Size } from '#shared/picture.ts';

/** What a codec gives: one sample a pixel, of one or two little-endian bytes, at the start of a buffer of its own. */
export interface Frame extends Size {
  bytes: Uint8Array;
}
