import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readCredentials } from '#exchange/pacs/credentials.ts';
import { listen } from '#exchange/pacs/listen.ts';
import type { Arrival } from '#exchange/pacs/storage-provider.ts';
import { digestOfFile } from '#project/digest.ts';
import { PRIVATE_FILE } from '#project/durable.ts';
import { isStorageFailure } from '#project/storage-errors.ts';
import type { PacsSettings } from '#shared/contract/pacs.ts';
import { UserError } from '#shared/user-error.ts';
import { importImages } from '../import/import-images.ts';
import { storedSource } from '../stored-source.ts';
import type { Workstation } from '../workstation.ts';

/** Resolves, once it listens, with the function that stops it. */
export async function startReceiving(
  station: Workstation,
  settings: PacsSettings,
): Promise<() => Promise<void>> {
  const { listener } = settings;
  if (!listener)
    throw new UserError(
      'A peer can only send images to a workstation that listens. Turn receiving on first.',
    );
  const { activity } = station.pacs;
  const credentials = listener.tls ? await readCredentials(settings.tlsFiles!) : null;
  const underWay = new Set<Promise<unknown>>();
  const stop = await listen(listener, settings.peers, credentials, {
    aeTitle: settings.aeTitle,
    async keep(arrival) {
      const keeping = keep(station, arrival).catch((error: unknown) => {
        // A user's error tells the sender to give up, and a full disk or a busy project may pass.
        throw isStorageFailure(error) ? new Error(error.message, { cause: error }) : error;
      });
      underWay.add(keeping);
      const isNew = await keeping.finally(() => underWay.delete(keeping));
      activity.note(
        `Received an image from ${arrival.from.name}${isNew ? '' : ', which the project had already'}.`,
      );
    },
    onRefusal: (text) => activity.problem(text),
  });
  return async () => {
    await stop();
    await Promise.allSettled(underWay);
  };
}

/** An import returns only once it is on disk, so what the sender hears of is in the project for good. */
function keep(station: Workstation, { parts, uid }: Arrival): Promise<boolean> {
  return station.project.scratch.withFolder(async (folder) => {
    const path = join(folder, `${uid}.dcm`);
    await writeFile(path, parts, { mode: PRIVATE_FILE });
    if (await isHeldInAnotherEncoding(station, path, uid)) return false;
    const { added, duplicates, refused } = await importImages(station, undefined, [path]);
    if (refused.length > 0) throw new UserError(refused[0].cause);
    if (added + duplicates === 0) throw new Error('Its import was stopped.');
    return added > 0;
  });
}

/** An image that came on a disc comes from the archive in other bytes. Its UID alone does not show that it is the same. */
async function isHeldInAnotherEncoding(
  { project, decoder }: Workstation,
  path: string,
  uid: string,
): Promise<boolean> {
  const namesakes = project.images.withUid(uid);
  if (namesakes.length === 0 || project.images.has(await digestOfFile(path))) return false;
  const source = { path, name: uid };
  const [{ facts }, { levels }] = await Promise.all([decoder.preview(source), decoder.stored(source)]);
  for (const held of namesakes.filter((each) => isDeepStrictEqual(each.facts, facts))) {
    if (isDeepStrictEqual((await decoder.stored(storedSource(project, held.id))).levels, levels)) return true;
  }
  return false;
}
