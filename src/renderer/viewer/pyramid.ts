import { create } from 'zustand';
import { reduceLevels } from '#shared/greyscale/reduce.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Size } from '#shared/picture.ts';
import { messageOf } from '#shared/user-error.ts';
import { call } from '../bridge.ts';

/** The sizes of an image that have been decoded. Level n is halved n times. */
export interface Pyramid {
  levels: (StoredImage | undefined)[];
  error: string | null;
}

/** The image on screen and its partner, those of the next two cases, and those of the last. */
const MOST_IMAGES = 8;
/** The most rows or columns of a first picture, and of any level that is kept once its image has left the screen. */
const QUICK_SIZE = 1400;
const KEPT_SIZE = 2800;
/** Enlarging by this much cannot be seen, and saves decoding four times the pixels. */
const SLACK = 1.1;

/** Least recently wanted first. */
export const usePyramids = create(() => new Map<string, Pyramid>());
const decoding = new Set<string>();

function longSide({ width, height }: Size): number {
  return Math.max(width, height);
}

function levelWithin(source: Size, size: number): number {
  return Math.max(0, Math.ceil(Math.log2(longSide(source) / size)));
}

/** The coarsest level that has a pixel for each screen pixel. */
export function levelFor(magnification: number): number {
  return Math.max(0, Math.floor(Math.log2(SLACK / magnification)));
}

function update(imageId: string, change: (pyramid: Pyramid) => Pyramid): void {
  const pyramids = usePyramids.getState();
  const others = [...pyramids].filter(([id]) => id !== imageId).slice(1 - MOST_IMAGES);
  const changed = change(pyramids.get(imageId) ?? { levels: [], error: null });
  usePyramids.setState(new Map([...others, [imageId, changed]]), true);
}

function finestLevel(imageId: string): number {
  const finest = usePyramids.getState().get(imageId)?.levels.findIndex(Boolean) ?? -1;
  return finest === -1 ? Infinity : finest;
}

/** Decodes a level unless it, or a finer one, is there or on its way. An image's first picture is a quick one. */
export async function fetchLevel(imageId: string, source: Size, level: number): Promise<void> {
  const quick = levelWithin(source, QUICK_SIZE);
  if (level < quick && finestLevel(imageId) === Infinity) await fetchLevel(imageId, source, quick);
  const job = `${imageId}/${level}`;
  update(imageId, (pyramid) => pyramid);
  if (finestLevel(imageId) <= level || decoding.has(job)) return;
  decoding.add(job);
  try {
    const image = await call('pixels', { imageId, maxSize: Math.ceil(longSide(source) / 2 ** level) });
    update(imageId, ({ levels }) => ({
      levels: Object.assign([...levels], { [level]: image }),
      error: null,
    }));
  } catch (error) {
    update(imageId, ({ levels }) => ({ levels, error: messageOf(error) }));
  } finally {
    decoding.delete(job);
  }
}

/** Frees the large levels of every image that is not on screen. */
export function keepLargeLevelsOf(imageIds: string[]): void {
  const lighten = ({ levels, error }: Pyramid): Pyramid => ({
    levels: levels.map((image) => (image && longSide(image) <= KEPT_SIZE ? image : undefined)),
    error,
  });
  const entries = [...usePyramids.getState()].map(
    ([id, pyramid]) => [id, imageIds.includes(id) ? pyramid : lighten(pyramid)] as const,
  );
  usePyramids.setState(new Map(entries), true);
}

const halves = new WeakMap<StoredImage, StoredImage>();

function halved(image: StoredImage): StoredImage {
  if (!halves.has(image))
    halves.set(image, { ...image, ...reduceLevels(image, Math.ceil(longSide(image) / 2)) });
  return halves.get(image)!;
}

/** A level as it was decoded, or made from a finer one; until either has come, the finest that there is. */
export function imageAt({ levels }: Pyramid, level: number): StoredImage | undefined {
  const finer = levels.findLastIndex((image, each) => image && each <= level);
  if (finer === -1) return levels.find(Boolean);
  let image = levels[finer]!;
  for (let each = finer; each < level; each++) image = halved(image);
  return image;
}
