import { findBreast } from '#shared/anatomy/breast.ts';
import type { Handler } from '../handler.ts';
import { storedSource } from '../stored-source.ts';

export const pixels: Handler<'pixels'> = ({ project, viewerDecoder }, { imageId, maxSize }) =>
  viewerDecoder.stored(storedSource(project, imageId), { maxSize });

export const landmarks: Handler<'landmarks'> = async (station, { imageId }) => {
  const { project } = station;
  const prediction = project.predictions.get(imageId);
  if (prediction) {
    const { chestWall, chestWallX, nipple } = prediction;
    return { chestWall, chestWallX, nipple };
  }
  const { preview } = await station.viewerDecoder.preview(storedSource(project, imageId));
  const { chestWall, box, nipple } = findBreast(preview);
  return { chestWall, chestWallX: box[chestWall], nipple };
};
