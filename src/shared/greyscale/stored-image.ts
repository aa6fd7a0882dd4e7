import type { Size } from '../picture.ts';

/** A DICOM lookup table (PS3.3 C.11.1.1): inputs outside it take its first or last entry. */
export interface Lut {
  firstInput: number;
  entries: Uint16Array;
  /** The entry that means white. */
  maxOutput: number;
}

/** Takes a stored value to the value that windows apply to. `log` is for raw detector counts. */
export type Modality =
  { kind: 'rescale'; slope: number; intercept: number } | { kind: 'lut'; lut: Lut } | { kind: 'log' };

/** A window, or a VOI LUT stretched over one. Dragging changes `center` and `width`, and keeps the curve. */
export interface Voi {
  name: string;
  center: number;
  width: number;
  curve: 'LINEAR' | 'LINEAR_EXACT' | 'SIGMOID' | Lut;
}

/** How an image's levels are shown: padding, then modality, then one of the presets, then polarity. */
export interface Greyscale {
  /** Every level is below this. */
  levelCount: number;
  /** Level + `offset` is the stored value. Negative for signed images. */
  offset: number;
  /** The first and last stored values that lie outside the image proper. */
  padding: [number, number] | null;
  modality: Modality;
  /** The first is the default. */
  presets: [Voi, ...Voi[]];
  /** Whether low values are white. */
  inverted: boolean;
}

/** Stored values shifted to start at zero, so that they index a table directly. Row by row. */
export interface Levels extends Size {
  levels: Uint16Array;
}

/** An unflipped image before any LUT. It covers the whole source, at full or reduced size. */
export interface StoredImage extends Levels {
  source: Size;
  greyscale: Greyscale;
}
