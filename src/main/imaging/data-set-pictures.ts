import { findBreast } from '#shared/anatomy/breast.ts';
import { dilate } from '#shared/anatomy/morphology.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { Outline } from '#shared/contract/outline.ts';
import { defaultDisplay, isPadding } from '#shared/greyscale/display.ts';
import { reducePicture } from '#shared/greyscale/reduce.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import { type Picture, PREVIEW_SIZE, type Size } from '#shared/picture.ts';
import { encodePng } from './raster/encode-png.ts';
import { readMask } from './raster/read-mask.ts';
import { readImage } from './read-image.ts';
import { readSourceBytes } from './sources/source.ts';

/** An imported mask's file, or an outline to fill. */
export type MaskSource = string | Outline;

export interface PicturesRequest {
  path: string;
  masks: MaskSource[];
  /** `masked` is the default display and each mask; `display` that alone; `muscle-removed` the stored values less the masks. */
  kind: 'masked' | 'display' | 'muscle-removed';
  /** What survives. The rest, where burned-in text and film labels are, goes black. */
  keep: 'everything' | 'breast' | 'breast-and-masks';
}

/** PNG files, with no metadata. */
export interface Pictures {
  image: Uint8Array;
  masks: Uint8Array[];
}

type Pixels = Uint8Array | Uint16Array;

/** Skin is thin enough to pass for air, so this share of the image's longer side is kept around the breast. */
const SKIN_MARGIN = 0.015;

export async function dataSetPictures({
  path,
  masks: sources,
  kind,
  keep,
}: PicturesRequest): Promise<Pictures> {
  const { image } = await readImage(await readSourceBytes({ path }));
  const masks = await Promise.all(sources.map((source) => maskOf(source, image)));
  const display = defaultDisplay(image);
  const pixels = kind === 'muscle-removed' ? tissueBright(image) : display.pixels;
  if (keep !== 'everything')
    blankOutside(breastRegion(display), keep === 'breast' ? [] : masks, image, pixels);
  if (kind === 'muscle-removed') for (const mask of masks) blankInside(mask, pixels);
  return {
    image: await encodePng({ ...display, pixels }),
    masks: await Promise.all(kind === 'masked' ? masks.map((mask) => encodePng(mask, 'mask')) : []),
  };
}

async function maskOf(source: MaskSource, size: Size): Promise<Picture> {
  return typeof source === 'string'
    ? readMask(await readSourceBytes({ path: source }))
    : outlineToMask(source, size);
}

/** Stored values at their own depth, with no window, turned over where low values are white. Padding is 0. */
function tissueBright({ levels, greyscale }: StoredImage): Pixels {
  const { levelCount, offset, inverted } = greyscale;
  const table = Uint16Array.from({ length: levelCount }, (_, level) => {
    if (isPadding(greyscale, level + offset)) return 0;
    return inverted ? levelCount - 1 - level : level;
  });
  const pixels = new (levelCount > 256 ? Uint16Array : Uint8Array)(levels.length);
  for (let i = 0; i < levels.length; i++) pixels[i] = table[levels[i]];
  return pixels;
}

/** A coarse mask over the whole image. */
function breastRegion(display: Picture): Picture {
  const { mask } = findBreast({ ...reducePicture(display, PREVIEW_SIZE), source: display });
  // Where it finds no breast it offers the whole picture, which here would let every word through.
  if (mask.pixels.length === 1) return { ...mask, pixels: Uint8Array.of(0) };
  return dilate(mask, Math.ceil(SKIN_MARGIN * Math.max(mask.width, mask.height)));
}

function blankOutside(region: Picture, spared: Picture[], { width, height }: Size, pixels: Pixels): void {
  const columnOf = (cell: number): number => Math.round((cell * width) / region.width);
  for (let y = 0; y < height; y++) {
    const cells = region.width * Math.floor(((y + 0.5) * region.height) / height);
    for (let cell = 0; cell < region.width; cell++) {
      if (region.pixels[cells + cell]) continue;
      for (let at = y * width + columnOf(cell), end = y * width + columnOf(cell + 1); at < end; at++) {
        if (pixels[at] && !isInAny(spared, at)) pixels[at] = 0;
      }
    }
  }
}

function isInAny(masks: Picture[], at: number): boolean {
  for (const mask of masks) if (mask.pixels[at]) return true;
  return false;
}

function blankInside(mask: Picture, pixels: Pixels): void {
  for (let at = 0; at < pixels.length; at++) if (mask.pixels[at]) pixels[at] = 0;
}
