import type { Spacing } from '../contract/image.ts';

/** Millimetres between columns and between rows. */
export type PixelSize = Pick<Spacing, 'x' | 'y'>;
export type LengthUnit = 'mm' | 'px';

/** With no spacing, lengths stay in pixels. */
export function scaleOf(spacing: PixelSize | null): PixelSize & { unit: LengthUnit } {
  return spacing ? { x: spacing.x, y: spacing.y, unit: 'mm' } : { x: 1, y: 1, unit: 'px' };
}
