import { purge, recordsOfPatient } from '#project/purge.ts';
import type { Handler } from '../handler.ts';

export const purgeScope: Handler<'purgeScope'> = ({ project }, { imageId }) => {
  const { images, revisions } = recordsOfPatient(project, project.images.get(imageId).patientKey);
  return { images: images.length, revisions: revisions.length };
};

export const purgePatient: Handler<'purgePatient'> = (station, { imageId, reason }) => {
  const { project } = station;
  const lead = station.readerAs('lead', 'purge a patient');
  try {
    return purge(project, project.images.get(imageId).patientKey, reason, lead.id);
  } finally {
    station.changed(null);
  }
};
