import { outlineToMask } from '#shared/boundary/mask.ts';
import type { Outline } from '#shared/contract/outline.ts';
import { defaultDisplay, isPadding } from '#shared/greyscale/display.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Picture, Size } from '#shared/picture.ts';
import { blankOutside, safeRegion } from './blanking.ts';
import { blankLettering } from './lettering.ts';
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
  hasNoBreast: boolean;
  hadTextOverBreast: boolean;
}

type Pixels = Uint8Array | Uint16Array;

const NOWHERE: Picture = { width: 1, height: 1, pixels: Uint8Array.of(0) };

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
  const region = keep === 'everything' ? undefined : (safeRegion(display) ?? NOWHERE);
  if (region) {
    const spared = keep === 'breast' ? [] : masks;
    // The display too, so that only text which would be left is looked for in it.
    for (const each of new Set([display.pixels, pixels]))
      blankOutside(region, spared, { ...display, pixels: each });
  }
  const hadTextOverBreast = region !== undefined && blankLettering(display, pixels);
  if (kind === 'muscle-removed') for (const mask of masks) blankInside(mask, pixels);
  return {
    image: await encodePng({ ...display, pixels }),
    masks: await Promise.all(kind === 'masked' ? masks.map((mask) => encodePng(mask, 'mask')) : []),
    hasNoBreast: region === NOWHERE,
    hadTextOverBreast,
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

function blankInside(mask: Picture, pixels: Pixels): void {
  for (let at = 0; at < pixels.length; at++) if (mask.pixels[at]) pixels[at] = 0;
}
