import { create } from 'zustand';
import { reduceLevels } from '#shared/greyscale/reduce.ts';
import type { Greyscale, StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Size } from '#shared/picture.ts';

/** The sizes of an image that have been decoded. Level n is halved n times. */
export interface Pyramid {
  levels: (StoredImage | undefined)[];
  /** Those of the first level to come, so that an automatic window does not jump as others do. */
  presets: Greyscale['presets'] | null;
  error: string | null;
}

/** Besides what is on screen: the next two cases and the last one, each of which may be a pair. */
const MOST_OFF_SCREEN = 6;
/** The most rows or columns of a level that is kept once its image has left the screen. */
const KEPT_SIZE = 2800;
/** Enlarging by this much cannot be seen, and saves decoding four times the pixels. */
const SLACK = 1.1;

const EMPTY: Pyramid = { levels: [], presets: null, error: null };

/** Least recently wanted first. */
export const usePyramids = create(() => new Map<string, Pyramid>());
let onScreen: string[] = [];

export function longSide({ width, height }: Size): number {
  return Math.max(width, height);
}

/** The coarsest level that has a pixel for each screen pixel. */
export function levelFor(magnification: number): number {
  return Math.max(0, Math.floor(Math.log2(SLACK / magnification)));
}

export function finestLevel(pyramid: Pyramid | undefined): number {
  const finest = pyramid?.levels.findIndex(Boolean) ?? -1;
  return finest === -1 ? Infinity : finest;
}

/** Marks an image as just wanted, and forgets the one off screen that was wanted longest ago. */
export function updatePyramid(imageId: string, change: (pyramid: Pyramid) => Pyramid = (same) => same): void {
  const pyramids = new Map(usePyramids.getState());
  const changed = change(pyramids.get(imageId) ?? EMPTY);
  pyramids.delete(imageId);
  pyramids.set(imageId, changed);
  const offScreen = [...pyramids.keys()].filter((id) => !onScreen.includes(id));
  for (const id of offScreen.slice(0, -MOST_OFF_SCREEN)) pyramids.delete(id);
  usePyramids.setState(pyramids, true);
}

/** These images are never forgotten, and those that they replace give up their large levels. */
export function putOnScreen(imageIds: string[]): void {
  const left = onScreen.filter((id) => !imageIds.includes(id));
  onScreen = imageIds;
  for (const id of left) {
    updatePyramid(id, (pyramid) => ({
      ...pyramid,
      levels: pyramid.levels.map((image) => (image && longSide(image) <= KEPT_SIZE ? image : undefined)),
    }));
  }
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
