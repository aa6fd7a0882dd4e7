import type { PurgeReason, PurgeScope } from '#shared/contract/project.ts';
import type { Project } from './project.ts';

/** The setting that says what is still to be erased of purged patients. */
const REMAINS = 'purgeRemains';
type Remains = 'files' | 'journal';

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

/** The second half of a purge. Call it again from time to time: a kill or another process can keep it from finishing. */
export function finishErasing(project: Project): void {
  const { database, settings } = project;
  if (settings.get<Remains>(REMAINS) === 'files') {
    database.write(() => {
      project.objects.removeAllBut(new Set(objectsInUse(project)));
      // Deleted rows are zeroed, but an index may hold stale copies of its keys.
      database.execute('REINDEX images; REINDEX cases');
      settings.set(REMAINS, 'journal' satisfies Remains);
    });
  }
  if (settings.get<Remains>(REMAINS) !== 'journal') return;
  const isHeldOpen = database.impatiently(() => database.value<number>('PRAGMA wal_checkpoint(TRUNCATE)'));
  if (!isHeldOpen)
    database.run(`DELETE FROM settings WHERE key = :key AND value = '"journal"'`, { key: REMAINS });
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
    project.settings.set(REMAINS, 'files' satisfies Remains);
    return { images: images.length, revisions: revisions.length };
  });
  finishErasing(project);
  return scope;
}
