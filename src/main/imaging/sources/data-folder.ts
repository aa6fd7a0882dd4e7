import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '#shared/user-error.ts';
import { hasImageExtension, stemOf } from '../file-format.ts';
import { findSources } from './find-sources.ts';
import { comparable } from './manifest.ts';
import type { Source } from './source.ts';
import { filesBelow } from './walk.ts';

export interface MaskFile {
  /** The folder below `masks/`; null for a mask directly in it. */
  reader: string | null;
  path: string;
}

export interface DataItem {
  source: Source;
  /** From the manifest. */
  patient: string | null;
  masks: MaskFile[];
}

async function childNamed(folder: string, name: string): Promise<string | undefined> {
  const child = (await readdir(folder).catch(() => [])).find((found) => found.toLowerCase() === name);
  return child && join(folder, child);
}

/** Whether it has both `images/` and `masks/`. */
export async function isDataFolder(folder: string): Promise<boolean> {
  return Boolean((await childNamed(folder, 'images')) && (await childNamed(folder, 'masks')));
}

function refuse(path: string, error: unknown): never {
  throw new UserError(`${path}: ${messageOf(error)}`);
}

/** The masks of each of `stems`: `<stem>.png`, else `<reader>/<stem>.png`. */
async function masksByStem(folder: string, stems: Set<string>): Promise<Map<string, MaskFile[]>> {
  const files = (await filesBelow(folder, refuse)).filter(({ name }) => hasImageExtension(name));
  const masks = files.map(({ name, path }) => {
    const reader = stems.has(stemOf(comparable(name))) || !name.includes('/') ? null : name.split('/')[0];
    return { reader, path, stem: stemOf(comparable(reader ? name.slice(reader.length + 1) : name)) };
  });
  const grouped = Map.groupBy(masks, ({ stem }) => stem);
  return new Map(
    [...grouped].map(([stem, own]) => [stem, own.map(({ reader, path }) => ({ reader, path }))]),
  );
}

/** The images of a DATA folder, each with its masks, if any. Refuses a folder where a label could go astray. */
export async function readDataFolder(folder: string): Promise<DataItem[]> {
  const imageFolder = await childNamed(folder, 'images');
  if (!imageFolder) refuse(folder, 'This is not a DATA folder: it has no images/ in it.');
  const { sources, failures } = await findSources([imageFolder]);
  if (failures.length > 0) refuse(failures[0].path, failures[0].cause);

  const stemFor = (source: Source): string => stemOf(comparable(source.name));
  const byStem = Map.groupBy(sources, stemFor);
  const maskFolder = await childNamed(folder, 'masks');
  const masks = maskFolder
    ? await masksByStem(maskFolder, new Set(byStem.keys()))
    : new Map<string, MaskFile[]>();
  for (const [stem, [first, second]] of byStem) {
    if (second && masks.has(stem))
      refuse(folder, `${first.name} and ${second.name} would share a mask; rename one.`);
  }
  return sources.map((source) => ({
    source,
    patient: source.row?.patient ?? null,
    masks: masks.get(stemFor(source)) ?? [],
  }));
}
