import type { Greyscale, Voi } from '#shared/greyscale/stored-image.ts';
import type { Point } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';

/** A window relative to one of the file's presets, so that one setting serves both images of a pair. */
export interface WindowSetting {
  preset: number;
  /** In widths of the preset. */
  brightening: number;
  /** Multiplies the width. */
  widening: number;
}

export const AS_STORED: WindowSetting = { preset: 0, brightening: 0, widening: 1 };

/** The drag that moves a window by its own width. */
const PIXELS_PER_WIDTH = 500;

/** Right widens the window and lowers the contrast; up brightens. */
export function draggedWindow({ preset, brightening, widening }: WindowSetting, by: Point): WindowSetting {
  return {
    preset,
    brightening: brightening - (widening * by.y) / PIXELS_PER_WIDTH,
    widening: clamp(widening * Math.exp(by.x / PIXELS_PER_WIDTH), 1 / 64, 16),
  };
}

export function voiOf(
  { presets, inverted }: Greyscale,
  { preset, brightening, widening }: WindowSetting,
): Voi {
  const voi = presets[preset % presets.length];
  const center = voi.center + (inverted ? 1 : -1) * brightening * voi.width;
  return { ...voi, center, width: voi.width * widening };
}
