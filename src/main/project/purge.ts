import type { PurgeReason, PurgeScope } from '#shared/contract/project.ts';
import type { Project } from './project.ts';

const ERASURE_DUE = 'erasureDue';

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

/** The files that records refer to. */
export function objectsInUse({ database }: Project): string[] {
  return database.values(
    'SELECT id FROM images UNION SELECT originDigest FROM revisions WHERE originDigest NOT NULL UNION SELECT digest FROM models',
  );
}

/** The second half of a purge. It runs again whenever the project opens, until it has succeeded. */
export function finishErasing(project: Project): void {
  const { database, settings } = project;
  if (!settings.get(ERASURE_DUE)) return;
  database.write(() => project.objects.removeAllBut(new Set(objectsInUse(project))));
  // Deleted rows are zeroed, but an index may hold stale copies of its keys, and the journal holds older pages.
  database.execute('REINDEX images; REINDEX cases');
  const isHeldOpen = database.value<number>('PRAGMA wal_checkpoint(TRUNCATE)');
  if (!isHeldOpen) settings.set(ERASURE_DUE, false);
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
    project.settings.set(ERASURE_DUE, true);
    return { images: images.length, revisions: revisions.length };
  });
  finishErasing(project);
  return scope;
}
