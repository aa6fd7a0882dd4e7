import pLimit from 'p-limit';
import type { VerifyReport } from '#shared/contract/project.ts';
import { auditEntrySchema } from './audit.ts';
import { digestOfFile, digestOfText } from './digest.ts';
import { objectName } from './objects.ts';
import { paced } from './pace.ts';
import type { Project } from './project.ts';
import { objectsInUse } from './purge.ts';

const FILES_AT_ONCE = 4;

interface Trail {
  entries: number;
  heads: string[];
  /** The digest of each record that this copy's own entries say it holds, by the record's id. */
  vouched: Map<string, string>;
}

function databaseProblems({ database }: Project): string[] {
  const faults = database.values<string>('PRAGMA integrity_check').filter((line) => line !== 'ok');
  const orphans = database.rows<{ table: string }>('PRAGMA foreign_key_check');
  const unlisted = database.values<string>('SELECT id FROM images EXCEPT SELECT id FROM cases');
  return [
    ...faults.map((fault) => `The database is damaged: ${fault}`),
    ...orphans.map(({ table }) => `A row of ${table} belongs to no image.`),
    ...unlisted.map((id) => `Image ${id} is missing from the worklist.`),
  ];
}

async function followTrail({ audit }: Project, problems: string[]): Promise<Trail> {
  const [seen, heads, vouched] = [new Set<string>(), new Set<string>(), new Map<string, string>()];
  for await (const { hash, body, received } of paced(audit.rows())) {
    seen.add(hash);
    if (digestOfText(body) !== hash) {
      problems.push(`Audit entry ${hash} was altered.`);
      continue;
    }
    const { previous, action, detail } = auditEntrySchema.parse(JSON.parse(body));
    if (previous && !seen.has(previous)) problems.push(`The audit entry before ${hash} is missing.`);
    heads.add(hash).delete(previous ?? '');
    if (received) continue;
    if (action === 'image-added' || action === 'label-added')
      vouched.set(detail.id as string, detail.digest as string);
    if (action === 'patient-purged')
      for (const id of [detail.images, detail.revisions].flat()) vouched.delete(id as string);
  }
  if (!seen.has(audit.head?.hash ?? '')) problems.push('The end of the audit trail is missing.');
  return { entries: seen.size, heads: [...heads], vouched };
}

/** Takes each record that it finds out of `vouched`. */
async function checkRecords(
  project: Project,
  table: 'images' | 'revisions',
  { vouched }: Trail,
  problems: string[],
): Promise<number> {
  const noun = table === 'images' ? 'The record of image' : 'Label';
  let count = 0;
  for await (const { id, body } of paced(
    project.database.scan<{ id: string; body: string }>(table, 'id, body'),
  )) {
    const digest = vouched.get(id);
    if (digest !== digestOfText(body))
      problems.push(`${noun} ${id} ${digest ? 'was altered' : 'is not in the audit trail'}.`);
    vouched.delete(id);
    count++;
  }
  return count;
}

/** Checks the database, the audit chains, each record against its audit entry, and each file against its name. */
export async function verify(
  project: Project,
  progress: (done: number, total: number) => void,
): Promise<VerifyReport> {
  const problems = databaseProblems(project);
  const trail = await followTrail(project, problems);
  const images = await checkRecords(project, 'images', trail, problems);
  const revisions = await checkRecords(project, 'revisions', trail, problems);
  for (const id of trail.vouched.keys())
    problems.push(`Record ${id} is in the audit trail, and missing from the project.`);

  const digests = objectsInUse(project);
  let done = 0;
  await pLimit(FILES_AT_ONCE).map(digests, async (digest) => {
    const found = await digestOfFile(project.objects.pathOf(digest)).catch(() => null);
    if (found !== digest) {
      const what = project.images.has(digest)
        ? project.images.get(digest).name
        : 'an imported mask or a model';
      problems.push(
        `${objectName(digest)}, the copy of ${what}, ${found ? 'is damaged' : 'is missing or unreadable'}.`,
      );
    }
    progress(++done, digests.length);
  });
  return { images, revisions, auditEntries: trail.entries, auditHeads: trail.heads, problems };
}
