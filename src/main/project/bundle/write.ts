import type { Revision } from '#shared/contract/label.ts';
import { UserError } from '#shared/user-error.ts';
import { type Member, writeArchive } from '../archive.ts';
import { digestOfText } from '../digest.ts';
import { objectName } from '../objects.ts';
import type { Progress } from '../pace.ts';
import type { Project } from '../project.ts';
import { COVER, type Cover, PAGE_CHARACTERS, pageName, type Section } from './format.ts';

interface Contents {
  imageIds: string[];
  revisions: Iterable<string>;
  audit: Iterable<string>;
  batch: Cover['batch'];
}

function* mapped<T, U>(items: Iterable<T>, change: (item: T) => U): Generator<U> {
  for (const item of items) yield change(item);
}

function* pagesOf(section: Section, bodies: Iterable<string>): Generator<Member> {
  let [page, characters, n]: [string[], number, number] = [[], 0, 0];
  for (const body of bodies) {
    page.push(body);
    characters += body.length;
    if (characters < PAGE_CHARACTERS) continue;
    yield { name: pageName(section, n++), text: JSON.stringify(page) };
    [page, characters] = [[], 0];
  }
  if (page.length > 0) yield { name: pageName(section, n), text: JSON.stringify(page) };
}

/** Returns how many labels it holds. */
async function writeBundle(
  project: Project,
  path: string,
  contents: Contents,
  progress: Progress,
): Promise<number> {
  const { imageIds, revisions, audit, batch } = contents;
  const [files, signers] = [new Set(imageIds), new Set<string>()];
  let labels = 0;
  const noting = (body: string): string => {
    const { origin, readerId } = JSON.parse(body) as Revision;
    if (origin) files.add(origin.digest);
    signers.add(readerId);
    labels++;
    return body;
  };
  async function* members(): AsyncGenerator<Member> {
    yield* pagesOf(
      'images',
      mapped(imageIds, (id) => project.images.bodyOf(id)!),
    );
    yield* pagesOf('revisions', mapped(revisions, noting));
    yield* pagesOf('audit', audit);
    const readers = project.readers.stored().filter(({ id }) => batch || signers.has(id));
    yield { name: COVER, text: JSON.stringify({ readers, batch } satisfies Cover) };
    for (const [i, digest] of [...files].entries()) {
      if (project.objects.sizeOf(digest) !== undefined)
        yield { name: objectName(digest), file: project.objects.pathOf(digest) };
      progress(i + 1, files.size);
    }
  }
  await writeArchive(path, 'bundle', members(), (checksums) => {
    if ([...files].every((digest) => checksums.get(objectName(digest)) === digest)) return;
    throw new UserError(
      'One of the project’s files is missing or damaged. Verify the project to find out which.',
    );
  });
  return labels;
}

/** Images to read elsewhere, with their labels, except where those would spoil a blind read. */
export function writeBatch(
  project: Project,
  imageIds: string[],
  path: string,
  progress: Progress,
): Promise<number> {
  const { protocol, secret } = project.settings;
  const rows = imageIds.map((id) => project.cases.get(id));
  function* revisions(): Generator<string> {
    for (const { id, reads, readsNeeded } of rows)
      if (!protocol.blind || reads >= readsNeeded) yield* project.labels.bodiesOf(id);
  }
  const overridden = rows.filter(({ readerSaysMlo }) => readerSaysMlo !== null);
  const views = Object.fromEntries(overridden.map(({ id, readerSaysMlo }) => [id, Boolean(readerSaysMlo)]));
  const asked = rows.filter(({ readsRequested }) => readsRequested > 0);
  const reads = Object.fromEntries(asked.map(({ id, readsRequested }) => [id, readsRequested]));
  const batch = { from: digestOfText(`batch ${secret}`), protocol, views, reads };
  return writeBundle(project, path, { imageIds, revisions: revisions(), audit: [], batch }, progress);
}

/** Every label and the audit trail, with no image. */
export function writeReturn(project: Project, path: string, progress: Progress): Promise<number> {
  const revisions = mapped(project.database.scan<{ body: string }>('revisions', 'body'), ({ body }) => body);
  const audit = mapped(project.audit.rows(), ({ body }) => body);
  return writeBundle(project, path, { imageIds: [], revisions, audit, batch: null }, progress);
}
