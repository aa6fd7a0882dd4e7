import { maskToOutline, outlineToMask } from '#shared/boundary/mask.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Picture, Size } from '#shared/picture.ts';
import { UserError } from '#shared/user-error.ts';

export interface TracedMask extends Size {
  outline: Outline;
  /** Between the mask and its outline, which can hold only a shape like a pectoral muscle's. */
  dice: number;
}

export function traceMask(mask: Picture): TracedMask {
  const { width, height, pixels } = mask;
  // A muscle reaches the corners of the chest wall at most.
  const corners = [0, width - 1, pixels.length - width, pixels.length - 1];
  if (corners.filter((at) => pixels[at]).length > 2)
    throw new UserError('This mask’s background is white. Invert it, so that the muscle is white on black.');

  const outline = maskToOutline(mask);
  const traced = outlineToMask(outline, mask).pixels;
  let [both, either] = [0, 0];
  for (let i = 0; i < pixels.length; i++) {
    both += pixels[i] & traced[i] & 1;
    either += (pixels[i] | traced[i]) & 1;
  }
  return { width, height, outline, dice: either > 0 ? (2 * both) / (both + either) : 1 };
}
