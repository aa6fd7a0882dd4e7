import { findBreast } from '#shared/anatomy/breast.ts';
import { shrink } from '#shared/anatomy/grid.ts';
import { boundsOfRegion, dilate, regionsOf } from '#shared/anatomy/morphology.ts';
import { reducePicture } from '#shared/greyscale/reduce.ts';
import { type Picture, PREVIEW_SIZE, type Size } from '#shared/picture.ts';
import { median } from '#shared/statistics.ts';

/** Skin is thin enough to pass for air, so this share of the image's longer side is kept around the breast. */
const SKIN_MARGIN = 0.015;
/** Cleared around lettering, which on grey fog could otherwise be read from its holes. */
const LETTER_MARGIN = 0.02;
/** Shares of the way from the level of air to that of tissue: fog stays under the one, and lettering passes the other. */
const [FOG, LETTERING] = [0.25, 0.6];
/** In the preview's pixels. */
const [THINNEST_LETTER, SHORTEST_LETTER] = [3, 6];

/** Where the breast is and no lettering, as a mask over the whole image. Null when it shows no breast. */
export function safeRegion(display: Picture): Picture | null {
  const preview = reducePicture(display, PREVIEW_SIZE);
  const { mask } = findBreast({ ...preview, source: display });
  // Where it finds no breast it offers the whole picture, which here would let every word through.
  if (mask.pixels.length === 1) return null;
  const region = enlarge(widen(mask, SKIN_MARGIN), preview);
  const cells = shrink(preview, mask).pixels;
  const [air, tissue] = [0, 255].map((value) => median(cells.filter((_, at) => mask.pixels[at] === value)));
  const [fog, bright] = [FOG, LETTERING].map((share) => air + share * (tissue - air));

  // The breast's mask takes in lettering that is near the skin or on fog. Air still flows around each letter.
  const [breast, ...islands] = patchesInAir(preview, region, fog);
  const isBright = (at: number): boolean => preview.pixels[at] > bright;
  const marks = islands.filter((patch) => patch.some((at) => region.pixels[at] && isBright(at)));
  if (marks.length === 0) return region;
  // A speck is dust, and no reason to clear the skin around it, unless it is by something that could be read.
  const byLettering = around(
    islands.filter((patch) => patch.some(isBright) && isLegible(patch, preview)),
    preview,
  );
  const cleared = around(
    marks.filter((patch) => patch.some((at) => byLettering[at])),
    preview,
  );
  for (const at of breast) cleared[at] = 0;
  return { ...region, pixels: region.pixels.map((kept, at) => kept & ~cleared[at]) };
}

function isLegible(patch: Int32Array, { width }: Size): boolean {
  const { left, top, right, bottom } = boundsOfRegion(patch, width);
  const [thickness, length] = [right - left, bottom - top].sort((a, b) => a - b);
  return thickness >= THINNEST_LETTER && length >= SHORTEST_LETTER;
}

function around(patches: Int32Array[], { width, height }: Size): Uint8Array {
  const pixels = new Uint8Array(width * height);
  for (const patch of patches) for (const at of patch) pixels[at] = 255;
  return widen({ width, height, pixels }, LETTER_MARGIN).pixels;
}

/** What the air from outside `region` does not reach, the patch with most of the region first. */
function patchesInAir(picture: Picture, region: Picture, fog: number): Int32Array[] {
  const solid = { ...picture, pixels: picture.pixels.map((level) => (level > fog ? 255 : 0)) };
  for (const dark of regionsOf(solid, 0)) {
    if (dark.every((at) => region.pixels[at])) for (const at of dark) solid.pixels[at] = 255;
  }
  return regionsOf(solid, 255)
    .map((patch) => ({ patch, area: patch.reduce((area, at) => area + region.pixels[at], 0) }))
    .sort((a, b) => b.area - a.area)
    .map(({ patch }) => patch);
}

function widen(mask: Picture, share: number): Picture {
  return dilate(mask, Math.ceil(share * Math.max(mask.width, mask.height)));
}

function enlarge(mask: Picture, { width, height }: Size): Picture {
  const enlarged = { width, height, pixels: new Uint8Array(width * height).fill(255) };
  blankOutside(mask, [], enlarged);
  return enlarged;
}

/** Blackens what lies outside `region`, which may be coarser than the image, and outside all of `spared`. */
export function blankOutside(
  region: Picture,
  spared: Picture[],
  { width, height, pixels }: Size & { pixels: Uint8Array | Uint16Array },
): void {
  const columnOf = (cell: number): number => Math.round((cell * width) / region.width);
  for (let y = 0; y < height; y++) {
    const first = region.width * Math.floor(((y + 0.5) * region.height) / height);
    const cells = region.pixels.subarray(first, first + region.width);
    for (let start = cells.indexOf(0); start >= 0;) {
      const kept = cells.indexOf(255, start);
      const [from, to] = [y * width + columnOf(start), y * width + (kept < 0 ? width : columnOf(kept))];
      const crossing = spared.filter((mask) => mask.pixels.subarray(from, to).includes(255));
      if (crossing.length === 0) pixels.fill(0, from, to);
      else for (let at = from; at < to; at++) if (!crossing.some((mask) => mask.pixels[at])) pixels[at] = 0;
      start = kept < 0 ? -1 : cells.indexOf(0, kept);
    }
  }
}
