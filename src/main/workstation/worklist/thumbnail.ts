import { THUMBNAIL_SIZE } from '#shared/contract/calls/worklist.ts';
import type { Picture } from '#shared/picture.ts';
import type { Handler } from '../handler.ts';
import { storedSource } from '../stored-source.ts';

export async function thumbnailOf({ width, height, pixels }: Picture): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  return sharp(pixels, { raw: { width, height, channels: 1 } })
    .resize(THUMBNAIL_SIZE, THUMBNAIL_SIZE, { fit: 'inside', withoutEnlargement: true })
    .toColourspace('b-w')
    .jpeg()
    .toBuffer();
}

/** Import makes one; an image from a bundle gets its own when it is first listed. */
export const thumbnail: Handler<'thumbnail'> = async (station, { imageId }) => {
  const { project } = station;
  const kept = project.images.thumbnailOf(imageId);
  if (kept) return kept;
  const { preview } = await station.decoder.preview(storedSource(project, imageId));
  const jpeg = await thumbnailOf(preview);
  project.images.saveThumbnail(imageId, jpeg);
  return jpeg;
};
