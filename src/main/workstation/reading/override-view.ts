import type { Handler } from '../handler.ts';

export const overrideView: Handler<'overrideView'> = (station, { imageId, isMlo }) => {
  const { project, reader } = station;
  project.database.write(() => {
    project.cases.setReaderSaysMlo(project.images.get(imageId).id, isMlo);
    project.predictions.save(imageId, null);
    project.audit.record('view-set', reader.id, { imageId, isMlo });
  });
  station.predictions.hurry(imageId);
  station.changed(imageId);
};
