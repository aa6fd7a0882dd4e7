import type { Preview } from '#shared/picture.ts';
import type { Handler } from '../handler.ts';
import { storedSource } from '../stored-source.ts';
import type { Workstation } from '../workstation.ts';
import { checkModelIsShown } from './blinding.ts';

/** A drag on the pad asks about one image many times a second. */
const lastPreviews = new WeakMap<Workstation, { imageId: string; preview: Preview }>();

export const alternativeAt: Handler<'alternativeAt'> = async (station, { imageId, point }) => {
  const { project, reader, predictions } = station;
  checkModelIsShown(project, imageId, reader);
  let last = lastPreviews.get(station);
  if (last?.imageId !== imageId) {
    last = { imageId, ...(await station.viewerDecoder.preview(storedSource(project, imageId))) };
    lastPreviews.set(station, last);
  }
  return predictions.predictor.alternativeAt(last.preview, point);
};
