import { defaultDisplay } from '#shared/greyscale/display.ts';
import { reducePicture } from '#shared/greyscale/reduce.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import { type Preview, PREVIEW_SIZE } from '#shared/picture.ts';

export function previewOf(image: StoredImage): Preview {
  return { ...reducePicture(defaultDisplay(image), PREVIEW_SIZE), source: image.source };
}
