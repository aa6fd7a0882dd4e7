import type { Picture } from '../picture.ts';
import type { Greyscale, Lut, Modality, StoredImage, Voi } from './stored-image.ts';

const WHITE = 255;

function lookUp({ entries }: Lut, index: number): number {
  return entries[Math.min(Math.max(Math.round(index), 0), entries.length - 1)];
}

export function modalityValue(modality: Modality, stored: number): number {
  switch (modality.kind) {
    case 'rescale':
      return stored * modality.slope + modality.intercept;
    case 'lut':
      return lookUp(modality.lut, stored - modality.lut.firstInput);
    case 'log':
      // Scaled so that a window is hundreds of units wide, like any other.
      return 1000 * Math.log1p(Math.max(stored, 0));
  }
}

/** PS3.3 C.11.2.1.2 and C.11.2.1.3. The result is 0 to 1 once clamped. */
function brightness({ center, width, curve }: Voi, value: number): number {
  switch (curve) {
    case 'LINEAR':
      return width > 1 ? (value - (center - 0.5)) / (width - 1) + 0.5 : Number(value > center - 0.5);
    case 'LINEAR_EXACT':
      return (value - center) / width + 0.5;
    case 'SIGMOID':
      return 1 / (1 + Math.exp((-4 * (value - center)) / width));
    default:
      return lookUp(curve, ((value - center) / width + 0.5) * (curve.entries.length - 1)) / curve.maxOutput;
  }
}

/** A straight ramp from black at `low` to white at `high`. */
export function windowBetween(name: string, low: number, high: number): Voi {
  return { name, center: (low + high) / 2, width: high - low || 1, curve: 'LINEAR_EXACT' };
}

/** A VOI LUT over the window at which it is exactly the file's table. */
export function windowOfLut(name: string, lut: Lut): Voi {
  return { ...windowBetween(name, lut.firstInput, lut.firstInput + lut.entries.length - 1), curve: lut };
}

export function isPadding({ padding }: Pick<Greyscale, 'padding'>, stored: number): boolean {
  return padding !== null && stored >= padding[0] && stored <= padding[1];
}

/** The grey to show for each level. `negative` is the reader's own inversion; padding stays black under it. */
export function displayTable(greyscale: Greyscale, voi = greyscale.presets[0], negative = false): Uint8Array {
  const table = new Uint8Array(greyscale.levelCount);
  const inverted = greyscale.inverted !== negative;
  for (let level = 0; level < table.length; level++) {
    const stored = level + greyscale.offset;
    if (isPadding(greyscale, stored)) continue;
    const shown = Math.min(Math.max(brightness(voi, modalityValue(greyscale.modality, stored)), 0), 1);
    table[level] = Math.round(WHITE * (inverted ? 1 - shown : shown));
  }
  return table;
}

export function defaultDisplay({ width, height, levels, greyscale }: StoredImage): Picture {
  const table = displayTable(greyscale);
  const pixels = new Uint8Array(levels.length);
  for (let i = 0, count = levels.length; i < count; i++) pixels[i] = table[levels[i]];
  return { width, height, pixels };
}
