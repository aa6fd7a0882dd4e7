import { THUMBNAIL_SIZE } from '#shared/contract/calls/worklist.ts';
import { reducePicture } from '#shared/greyscale/reduce.ts';
import type { Picture } from '#shared/picture.ts';
import type { Handler } from '../handler.ts';
import { storedSource } from '../stored-source.ts';

const JPEG_QUALITY = 75;

export async function thumbnailOf(picture: Picture): Promise<Uint8Array> {
  const { Transformer } = await import('@napi-rs/image');
  const { width, height, pixels } = reducePicture(picture, THUMBNAIL_SIZE);
  const greyMap = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), pixels]);
  return new Transformer(greyMap).jpeg(JPEG_QUALITY);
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
