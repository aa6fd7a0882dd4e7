import type { Project } from './project.ts';

const LEARNED_UP_TO = 'learnedUpTo';
/** Only the latest revisions are looked at, so that asking costs the same in a project of any size. */
const MOST_LOOKED_AT = 1000;

/** Marks the labels that there are now. */
export function lastRevision({ database }: Project): number {
  return database.value<number | null>('SELECT max(rowid) FROM revisions') ?? 0;
}

export function noteLearned({ settings }: Project, upToRevision: number): void {
  settings.set(LEARNED_UP_TO, upToRevision);
}

/** How many images have been given a final label, other than the model's own proposal, since the last retraining. */
export function countNewCorrections(project: Project): number {
  const learned = project.settings.get<number>(LEARNED_UP_TO) ?? 0;
  return project.database.value<number>(
    `SELECT count(DISTINCT imageId) FROM revisions NOT INDEXED CROSS JOIN cases ON cases.id = imageId
     WHERE revisions.rowid > :after AND state = 'final' AND body ->> 'method' NOT IN ('accepted', 'batch')
       AND body ->> 'finding' <> 'not-mlo' AND body ->> 'leaveOut' IS NULL`,
    { after: Math.max(learned, lastRevision(project) - MOST_LOOKED_AT) },
  )!;
}
