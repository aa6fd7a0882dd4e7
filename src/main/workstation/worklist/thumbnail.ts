import { encodePgm } from '#imaging/raster/pgm.ts';
import { THUMBNAIL_SIZE } from '#shared/contract/calls/worklist.ts';
import { reducePicture } from '#shared/greyscale/reduce.ts';
import type { Picture } from '#shared/picture.ts';
import type { Handler } from '../handler.ts';
import { storedSource } from '../stored-source.ts';

const JPEG_QUALITY = 75;

export async function thumbnailOf(picture: Picture): Promise<Uint8Array> {
  const { Transformer } = await import('@napi-rs/image');
  return new Transformer(encodePgm(reducePicture(picture, THUMBNAIL_SIZE))).jpeg(JPEG_QUALITY);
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
