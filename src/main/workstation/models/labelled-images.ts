import { hash } from 'node:crypto';
import type { Task } from '#engine/model/model.ts';
import type { Labelled } from '#engine/training/example.ts';
import type { Decoder } from '#imaging/decoder.ts';
import { type DataItem, readDataFolder } from '#imaging/sources/data-folder.ts';
import { describeSource } from '#imaging/sources/source.ts';
import { shrink } from '#shared/anatomy/grid.ts';
import { consensus } from '#shared/boundary/consensus.ts';
import { maskToOutline } from '#shared/boundary/mask.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Picture } from '#shared/picture.ts';
import { isUserError, messageOf, UserError } from '#shared/user-error.ts';

export interface LabelledImage {
  facts: ImageFacts;
  labelled: Labelled;
}

export interface ReadingListener {
  onRead: (done: number, total: number) => void;
  onFailure: (path: string, cause: string) => void;
}

/** Names an image in a model's file, and says nothing of its patient. */
export const digestOfPreview = ({ pixels }: Picture): string => hash('sha256', pixels).slice(0, 16);

export async function listDataFolders(folders: string[]): Promise<DataItem[]> {
  const items = (await Promise.all(folders.map(readDataFolder))).flat();
  if (items.some(({ masks }) => masks.length > 0)) return items;
  throw new UserError(`${folders.join(', ')}: No image in images/ has a mask of the same name in masks/.`);
}

async function readMask(path: string, facts: ImageFacts, decoder: Decoder): Promise<Picture> {
  const mask = await decoder.mask(path).catch((error) => {
    throw new UserError(`Its mask ${path} cannot be read. ${messageOf(error)}`);
  });
  if (mask.width === facts.width && mask.height === facts.height) return mask;
  const sizes = `${mask.width}×${mask.height}, and the image ${facts.width}×${facts.height}`;
  throw new UserError(`Its mask ${path} is ${sizes}.`);
}

async function readLabelled(item: DataItem, task: Task, decoder: Decoder): Promise<LabelledImage> {
  if (item.masks.length === 0) throw new UserError('It has no mask.');
  const { facts, preview } = await decoder.preview(item.source, { takesColour: task === 'mask' });
  const pictures = await Promise.all(item.masks.map(({ path }) => readMask(path, facts, decoder)));
  const id = digestOfPreview(preview);
  const identity = { id, patient: item.patient ?? facts.patientId ?? id };

  if (task === 'mask') {
    const masks = pictures.map((mask, i) => ({
      reader: item.masks[i].reader ?? '',
      mask: shrink(mask, preview),
    }));
    return { facts, labelled: { task, ...identity, picture: preview, masks } };
  }
  const reads = pictures.map((mask) => maskToOutline(mask));
  const ruled = item.finalMask ? maskToOutline(await readMask(item.finalMask, facts, decoder)) : null;
  const final = ruled ?? (reads.length > 1 ? consensus(reads) : reads[0]);
  return { facts, labelled: { task, ...identity, preview, final, reads } };
}

/** Reads in order, a few ahead. An image that cannot be used is reported, and the rest go on. */
export async function* labelledImages(
  items: DataItem[],
  task: Task,
  decoder: Decoder,
  { onRead, onFailure }: ReadingListener,
): AsyncGenerator<LabelledImage> {
  const begin = (item: DataItem): Promise<LabelledImage | Error> =>
    readLabelled(item, task, decoder).catch((error: Error) => error);
  const ahead = items.slice(0, 2 * decoder.threads).map(begin);
  const window = ahead.length;
  for (const [index, { source }] of items.entries()) {
    const result = await ahead.shift()!;
    if (index + window < items.length) ahead.push(begin(items[index + window]));
    onRead(index + 1, items.length);
    if (!(result instanceof Error)) yield result;
    else if (isUserError(result)) onFailure(describeSource(source), result.message);
    else throw result;
  }
}
