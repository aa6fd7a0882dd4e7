import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { type Member, unpackArchive, writeArchive } from './archive.ts';
import { flushFolder, PRIVATE_FOLDER } from './durable.ts';
import { objectName, objectsInUse } from './objects.ts';
import { DATABASE_FILE, isVacant } from './open-database.ts';
import type { Progress } from './pace.ts';
import { Project } from './project.ts';

/** One file with the project as it is at this moment. A damaged source is counted, and does not stop the rest. */
export function backUp(
  project: Project,
  path: string,
  progress: Progress,
): Promise<{ images: number; damaged: number }> {
  return project.scratch.withFolder(async (scratch) => {
    const copy = join(scratch, DATABASE_FILE);
    const { objects, images } = await project.withSnapshot(async (snapshot) => {
      await snapshot.database.copyTo(copy);
      return { objects: objectsInUse(snapshot.database), images: snapshot.images.count() };
    });
    async function* members(): AsyncGenerator<Member> {
      yield { name: DATABASE_FILE, file: copy };
      for (const [i, digest] of objects.entries()) {
        const file = project.objects.pathOf(digest);
        if (existsSync(file)) yield { name: objectName(digest), file };
        progress(i + 1, objects.length);
      }
    }
    let damaged = 0;
    await writeArchive(path, 'backup', members(), (checksums) => {
      damaged = objects.filter((digest) => checksums.get(objectName(digest)) !== digest).length;
    });
    return { images, damaged };
  });
}

/** Never writes over anything, and leaves nothing if it fails. */
export async function restore(path: string, folder: string, progress: Progress): Promise<void> {
  if (!isVacant(folder)) throw new UserError(`${folder} is not empty. Restore into a new folder.`);
  const isNew = await mkdir(folder, { recursive: true, mode: PRIVATE_FOLDER });
  const staging = await mkdtemp(join(folder, '.restoring-'));
  try {
    await unpackArchive(path, 'backup', staging, progress);
    Project.open(staging).close();
    await chmod(folder, PRIVATE_FOLDER);
    // The database comes last: it is what makes the folder a project.
    const others = (await readdir(staging)).filter((name) => name !== DATABASE_FILE);
    for (const name of [...others, DATABASE_FILE]) await rename(join(staging, name), join(folder, name));
    flushFolder(folder);
  } finally {
    await rm(staging, { recursive: true, force: true });
    if (isNew && isVacant(folder)) await rmdir(folder);
  }
}
