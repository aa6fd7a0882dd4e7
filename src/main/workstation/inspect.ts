import { writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { type Inspection, inspectImage } from '#imaging/inspect-image.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { UserError } from '#shared/user-error.ts';

/** Describes one image, and writes its default display to `pngPath` if there is one. */
export async function inspect(path: string, pngPath?: string): Promise<Inspection> {
  if (pngPath && resolve(pngPath) === resolve(path))
    throw new UserError('The PNG would overwrite the image itself.');
  const { sources, failures } = await findSources([path]);
  if (sources.length > 1) throw new UserError(`This holds ${sources.length} images; name one file.`);
  if (sources.length === 0 && failures.length > 0) throw new UserError(failures[0].cause);
  const { inspection, displayPng } = await inspectImage(sources[0] ?? { path, name: basename(path) });
  if (pngPath) await writeFile(pngPath, await displayPng());
  return inspection;
}
