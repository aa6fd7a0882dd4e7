import { writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { type Inspection, inspectImage } from '#imaging/inspect-image.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { UserError } from '#shared/user-error.ts';

export interface InspectOptions {
  /** Where to write the image's default display. */
  pngPath?: string;
  /** Hears of a manifest that could not be read, which leaves the image's own facts good. */
  onFailure?: (path: string, cause: string) => void;
}

export async function inspect(
  path: string,
  { pngPath, onFailure }: InspectOptions = {},
): Promise<Inspection> {
  if (pngPath && resolve(pngPath) === resolve(path))
    throw new UserError('The PNG would overwrite the image itself.');
  const { sources, failures } = await findSources([path]);
  if (sources.length > 1) throw new UserError(`This holds ${sources.length} images; name one file.`);
  if (sources.length === 0 && failures.length > 0) throw new UserError(failures[0].cause);
  for (const failure of failures) onFailure?.(failure.path, failure.cause);
  const { inspection, displayPng } = await inspectImage(sources[0] ?? { path, name: basename(path) });
  if (pngPath) await writeFile(pngPath, await displayPng());
  return inspection;
}
