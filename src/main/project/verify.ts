import { join } from 'node:path';
import pLimit from 'p-limit';
import type { VerifyReport } from '#shared/contract/project.ts';
import { auditEntrySchema } from './audit.ts';
import { digestOfText } from './digest.ts';
import { objectName, objectsInUse } from './objects.ts';
import { DATABASE_FILE } from './open-database.ts';
import { paced, type Progress } from './pace.ts';
import type { Project } from './project.ts';
import { valuesOffThread } from './query-thread.ts';

const FILES_AT_ONCE = 4;

type Held = [id: string, digest: string];

interface Trail {
  entries: number;
  heads: string[];
  /** The digest of each record that this copy's own entries say it holds, by the record's id. */
  vouched: Map<string, string>;
}

/** Each gives the problems that it finds, in words. The audit trail vouches for bodies, and these for what is derived from them. */
const DATABASE_CHECKS = [
  `SELECT 'The database is damaged: ' || integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'`,
  `SELECT 'A row of ' || "table" || ' belongs to nothing.' FROM pragma_foreign_key_check`,
  `SELECT 'Image ' || id || ' is missing from the worklist.' FROM images WHERE id NOT IN (SELECT id FROM cases)`,
  `SELECT 'Image ' || id || ' is filed under another patient.' FROM images
     WHERE json_valid(body) AND patientKey <> body ->> 'patientKey'`,
  `SELECT 'Label ' || id || ' is filed under another image.' FROM revisions
     WHERE json_valid(body) AND imageId <> body ->> 'imageId'`,
  `SELECT 'The worklist miscounts the reads of image ' || id || '.' FROM cases WHERE reads <> (
     SELECT count(DISTINCT body ->> 'readerId') FROM revisions
     WHERE imageId = cases.id AND json_valid(body) AND body ->> 'kind' = 'read')`,
];

const digestOfReader = ({ name, role }: Record<string, unknown>): string =>
  digestOfText(JSON.stringify([name, role]));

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
    if (action === 'reader-saved') vouched.set(detail.id as string, digestOfReader(detail));
    if (action === 'patient-purged')
      for (const id of [detail.images, detail.revisions].flat()) vouched.delete(id as string);
  }
  if (!seen.has(audit.head?.hash ?? '')) problems.push('The end of the audit trail is missing.');
  return { entries: seen.size, heads: [...heads], vouched };
}

function* digestsIn({ database }: Project, table: 'images' | 'revisions'): Generator<Held> {
  for (const { id, body } of database.scan<{ id: string; body: string }>(table, 'id, body'))
    yield [id, digestOfText(body)];
}

/** Takes each record that it finds out of `vouched`. */
async function checkRecords(
  noun: string,
  records: Iterable<Held>,
  { vouched }: Trail,
  problems: string[],
): Promise<number> {
  let count = 0;
  for await (const [id, digest] of paced(records)) {
    if (vouched.get(id) !== digest)
      problems.push(`${noun} ${id} ${vouched.has(id) ? 'was altered' : 'is not in the audit trail'}.`);
    vouched.delete(id);
    count++;
  }
  return count;
}

async function checkFiles(project: Project, progress: Progress, problems: string[]): Promise<void> {
  const digests = objectsInUse(project.database);
  let done = 0;
  await pLimit(FILES_AT_ONCE).map(digests, async (digest) => {
    progress(done++, digests.length);
    const found = await project.objects.digestOf(digest);
    if (found === digest) return;
    const what = project.images.has(digest) ? project.images.get(digest).name : 'an imported mask or a model';
    problems.push(
      `${objectName(digest)}, the copy of ${what}, ${found ? 'is damaged' : 'is missing or unreadable'}.`,
    );
  });
  progress(done, digests.length);
}

/** Checks the database, the audit chains, each record against its audit entry, and each file against its name. */
export async function verify(project: Project, progress: Progress): Promise<VerifyReport> {
  const problems = await valuesOffThread(join(project.folder, DATABASE_FILE), DATABASE_CHECKS);
  const trail = await followTrail(project, problems);
  const images = await checkRecords('The record of image', digestsIn(project, 'images'), trail, problems);
  const revisions = await checkRecords('Label', digestsIn(project, 'revisions'), trail, problems);
  const readers = project.readers.stored().map((reader): Held => [reader.id, digestOfReader(reader)]);
  await checkRecords('Reader', readers, trail, problems);
  for (const id of trail.vouched.keys())
    problems.push(`Record ${id} is in the audit trail, and missing from the project.`);
  await checkFiles(project, progress, problems);
  return { images, revisions, auditEntries: trail.entries, auditHeads: trail.heads, problems };
}
