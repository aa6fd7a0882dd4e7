import { resolve, sep } from 'node:path';
import { stemOf } from '../file-format.ts';
import { comparable } from './manifest.ts';
import { describeSource, type Failure, type Source } from './source.ts';

export interface MaskFile extends Source {
  /** The folder below `masks/`; null for a mask directly in it. */
  reader: string | null;
}

export interface Pairing {
  masksOf: Map<Source, MaskFile[]>;
  /** Masks that could go to either of two images, or that would replace each other. */
  ambiguous: Failure[];
  /** Files in `masks/` that have no image's name, and whether an image of that DATA folder has no mask. */
  strays: { file: Source; maskIsMissing: boolean }[];
}

interface Place {
  dataFolder: string;
  /** Below its `images/` or `masks/`. */
  name: string;
}

/** One for each folder of that name that the file lies in, innermost first. */
export function placesOf(file: Source, folder: 'images' | 'masks'): Place[] {
  const parts = resolve(describeSource(file)).split(sep);
  const places: Place[] = [];
  for (let i = parts.length - 2; i > 0; i--) {
    if (parts[i].toLowerCase() !== folder) continue;
    places.push({ dataFolder: parts.slice(0, i).join(sep) + sep, name: parts.slice(i + 1).join('/') });
  }
  return places;
}

/** Those of `files` whose `folder` lies beside the other one of some of `beside`. */
function placed(files: Source[], folder: 'images' | 'masks', beside: Source[]): (Place & { file: Source })[] {
  const other = folder === 'images' ? 'masks' : 'images';
  const dataFolders = new Set(beside.flatMap((file) => placesOf(file, other)).map((each) => each.dataFolder));
  return files.flatMap((file) => {
    const place = placesOf(file, folder).find(({ dataFolder }) => dataFolders.has(dataFolder));
    return place ? [{ ...place, file }] : [];
  });
}

export function masksAmong(files: Source[]): Set<Source> {
  return new Set(placed(files, 'masks', files).map(({ file }) => file));
}

/** An image's masks are `masks/<stem>.png`, else `masks/<reader>/<stem>.png`, in any format and letter case. */
export function pairMasks(images: Source[], masks: Source[]): Pairing {
  const keyOf = (dataFolder: string, name: string): string => dataFolder + stemOf(comparable(name));
  const once = <T extends { file: Source }>(items: T[]): T[] => [
    ...new Map(items.map((item) => [resolve(describeSource(item.file)), item])).values(),
  ];
  const candidates = once(placed(images, 'images', masks));
  const imagesByKey = Map.groupBy(candidates, ({ dataFolder, name }) => keyOf(dataFolder, name));
  const masksByKey = Map.groupBy(
    once(placed(masks, 'masks', images)).map(({ dataFolder, name, file }) => {
      const [first, ...rest] = name.split('/');
      const hasReader = rest.length > 0 && !imagesByKey.has(keyOf(dataFolder, name));
      const key = keyOf(dataFolder, hasReader ? rest.join('/') : name);
      return { dataFolder, key, mask: { ...file, reader: hasReader ? first : null } };
    }),
    ({ key }) => key,
  );
  const unlabelled = candidates.filter(({ dataFolder, name }) => !masksByKey.has(keyOf(dataFolder, name)));
  const lackMasks = new Set(unlabelled.map(({ dataFolder }) => dataFolder));

  const pairing: Pairing = { masksOf: new Map(), ambiguous: [], strays: [] };
  for (const [key, found] of masksByKey) {
    const [image, namesake] = imagesByKey.get(key) ?? [];
    const own: MaskFile[] = [];
    for (const { dataFolder, mask } of found) {
      const refuse = (cause: string): number => pairing.ambiguous.push({ path: describeSource(mask), cause });
      if (!image) pairing.strays.push({ file: mask, maskIsMissing: lackMasks.has(dataFolder) });
      else if (namesake) refuse(`${image.name} and ${namesake.name} would share a mask; rename one.`);
      else if (found.some((other) => other.mask !== mask && other.mask.reader === mask.reader))
        refuse(`${image.name} has two masks by one reader; remove one.`);
      else own.push(mask);
    }
    if (image) pairing.masksOf.set(image.file, own);
  }
  return pairing;
}
