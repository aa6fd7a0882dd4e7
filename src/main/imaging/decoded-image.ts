import type { ImageFacts } from '#shared/contract/image.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';

export interface DecodedImage {
  facts: ImageFacts;
  image: StoredImage;
}
