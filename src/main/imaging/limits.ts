import type { Size } from '#shared/picture.ts';
import { UserError } from '#shared/user-error.ts';

const MAX_MEGAPIXELS = 100;
/** Of a file, and of what a zip entry or a deflated data set expands to. */
export const MAX_FILE_MEGABYTES = 512;
export const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2 ** 20;
export const MAX_FOLDER_DEPTH = 64;
export const MAX_ZIP_ENTRIES = 1_000_000;
/** Blank images aside, nothing that people bring shrinks a whole archive this much. */
export const MAX_ZIP_EXPANSION = 200;
/** A decode thread's heap, which holds parsed headers but no pixels. */
export const MAX_HEADER_MEGABYTES = 256;
export const MAX_DECODE_SECONDS = 120;

export function checkSize({ width, height }: Size): void {
  if (!(width > 0 && height > 0)) throw new UserError('The image has no rows or no columns.');
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new UserError(
      `The image is ${width} × ${height}, above the limit of ${MAX_MEGAPIXELS} megapixels.`,
    );
  }
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new UserError(`The file is larger than the limit of ${MAX_FILE_MEGABYTES} MB.`);
}
