export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** One byte a pixel, row by row. A mask holds 0 or 255. */
export interface Picture extends Size {
  pixels: Uint8Array;
}

/** The most rows or columns of a `Preview`. */
export const PREVIEW_SIZE = 1024;

/** All that the models see of an image: its default display (tissue bright, air dark), unflipped and reduced. */
export interface Preview extends Picture {
  source: Size;
}
