import { isUserError, UserError } from '#shared/user-error.ts';

export const cutShort = (): UserError =>
  new UserError('The file is truncated: it ends before its image does.');

export const inColour = (): UserError => new UserError('This is a colour image; only greyscale can be read.');

export const blank = (): UserError => new UserError('The image is blank: all of its pixels are the same.');

export const damagedPixels = (cause?: unknown): UserError =>
  new UserError('The image data is corrupt and cannot be decoded.', { cause });

/** Libraries fail in their own words, and not always with an `Error`. */
export async function refusingAs<T>(
  refusal: (cause: unknown) => UserError,
  job: () => Promise<T>,
): Promise<T> {
  try {
    return await job();
  } catch (error) {
    throw isUserError(error) ? error : refusal(error);
  }
}
