import type { PurgeReason, PurgeScope } from '#shared/contract/project.ts';
import { orderErasure, tryErasing } from './erase.ts';
import type { Project } from './project.ts';

export function recordsOfPatient(
  project: Project,
  patientKey: string,
): { images: string[]; revisions: string[] } {
  const images = project.images.idsOfPatient(patientKey);
  return {
    images,
    revisions: images.flatMap((id) => project.labels.revisionsOf(id).map((revision) => revision.id)),
  };
}

export function purge(
  project: Project,
  patientKey: string,
  reason: PurgeReason,
  readerId: string,
): PurgeScope {
  const { database, purges } = project;
  const scope = database.write(() => {
    const { images, revisions } = recordsOfPatient(project, patientKey);
    for (const id of [...images, ...revisions]) purges.add(id, reason);
    if (reason === 'consent-withdrawn') purges.add(patientKey, reason);
    for (const id of revisions) database.run('DELETE FROM revisions WHERE id = :id', { id });
    for (const id of images) database.run('DELETE FROM images WHERE id = :id', { id });
    project.audit.record('patient-purged', readerId, { reason, images, revisions });
    orderErasure(project);
    return { images: images.length, revisions: revisions.length };
  });
  const failure = tryErasing(project);
  if (failure) throw failure;
  return scope;
}
