import type { Picture } from '../picture.ts';
import { argmax, sum } from '../statistics.ts';
import { type Box, boundsOf, countAbove, histogramOf, wholeOf } from './grid.ts';
import { dilate, erode, regionsOf } from './morphology.ts';

/** Tape, borders and the gaps that join labels to the skin are thinner than twice this share of the height. */
const CLUTTER_RADIUS = 0.02;
/** Clear film is at least this share of the brightest level. */
const CLEAR_FILM = 0.93;

export interface Tissue {
  /** Everything brighter than air, clutter included. */
  bright: Picture;
  /** The breast alone, without its thin parts. */
  body: Picture;
}

/** Where air ends: at the foot of its peak in the histogram, just above the peak, or well above both. */
export type Cut = 'usual' | 'low' | 'high';

/** Separates the breast from air, labels, tape and film borders. Null when nothing is thick enough to be one. */
export function findTissue(picture: Picture, cut: Cut): Tissue | null {
  const levels = histogramOf(picture, wholeOf(picture));
  const black = levels.findIndex((count) => count > 0);
  const white = CLEAR_FILM * levels.findLastIndex((count) => count > 0);
  const tissue = tissueWithin(picture, exposedField(picture, black, white), white, cut);
  if (!tissue) return null;

  // No breast is a rectangle: that is a fogged film on a black ground, and the breast is on it.
  const { left, top, right, bottom } = boundsOf(tissue.body)!;
  const isFilm = countAbove(tissue.body, 0) > 0.95 * (right - left) * (bottom - top);
  return (isFilm && tissueWithin(picture, { left, top, right, bottom }, white, cut)) || tissue;
}

function tissueWithin(picture: Picture, field: Box, white: number, cut: Cut): Tissue | null {
  const { width, height, pixels } = picture;
  const threshold = airThreshold(histogramOf(picture, field), cut);

  const bright = { width, height, pixels: new Uint8Array(pixels.length) };
  for (let y = field.top; y < field.bottom; y++) {
    for (let i = y * width + field.left; i < y * width + field.right; i++) {
      if (pixels[i] > threshold) bright.pixels[i] = 255;
    }
  }
  const radius = Math.max(1, Math.round(CLUTTER_RADIUS * (field.bottom - field.top)));
  const cores = regionsOf(erode(withoutHoles(bright), radius), 255);
  if (cores.length === 0) return null;

  // Clear film beside the exposure can be larger than a small breast.
  const greyArea = (core: Int32Array): number => core.reduce((n, i) => n + (pixels[i] < white ? 1 : 0.01), 0);
  const core = { width, height, pixels: new Uint8Array(pixels.length) };
  for (const index of cores[argmax(cores.map(greyArea))]) core.pixels[index] = 255;
  return { bright, body: dilate(core, radius) };
}

/** What is left once black padding and clear film are peeled from the picture's sides. */
function exposedField(picture: Picture, black: number, white: number): Box {
  const { width, pixels } = picture;
  const isBlank = (first: number, count: number, stride: number): boolean => {
    let [dark, clear] = [0, 0];
    for (let i = 0; i < count; i++) {
      const level = pixels[first + i * stride];
      if (level <= black + 1) dark++;
      else if (level >= white) clear++;
    }
    return dark === count || clear > 0.95 * count;
  };
  let { left, top, right, bottom } = wholeOf(picture);
  while (left < right - 1 && isBlank(left, bottom, width)) left++;
  while (left < right - 1 && isBlank(right - 1, bottom, width)) right--;
  while (top < bottom - 1 && isBlank(top * width + left, right - left, 1)) top++;
  while (top < bottom - 1 && isBlank((bottom - 1) * width + left, right - left, 1)) bottom--;
  return { left, top, right, bottom };
}

/** Air is the histogram's tallest dark peak: one level on a detector, a broad hump on unevenly fogged film. */
function airThreshold(counts: Uint32Array, cut: Cut): number {
  const { split, brightMean } = otsu(counts);
  const air = argmax(counts.subarray(0, split + 1));
  const contrast = brightMean - air;
  if (cut === 'low') return air + Math.max(1, 0.015 * contrast);
  if (cut === 'high') return air + 0.35 * contrast;

  const window = Math.max(2, Math.round(0.03 * contrast));
  const crowded = 0.015 * sum(counts);
  let foot = air + 1;
  while (foot < air + 0.2 * contrast && sum(counts.subarray(foot + 1, foot + 1 + window)) > crowded) foot++;
  return foot + window / 2;
}

/** Otsu's split of a histogram into a dark and a bright class, and the bright one's mean level. */
function otsu(counts: Uint32Array): { split: number; brightMean: number } {
  const [total, moment] = [sum(counts), sum(counts.map((count, level) => count * level))];
  let best = { split: 0, brightMean: moment / total, between: 0 };
  for (let split = 0, dark = 0, darkMoment = 0; split < 255; split++) {
    dark += counts[split];
    darkMoment += split * counts[split];
    const brightMean = (moment - darkMoment) / (total - dark);
    const between = dark * (total - dark) * (brightMean - darkMoment / dark) ** 2;
    if (between > best.between) best = { split, brightMean, between };
  }
  return best;
}

/** Fills small dark patches: some processing shows fat as black as air. */
function withoutHoles(mask: Picture): Picture {
  const pixels = Uint8Array.from(mask.pixels);
  for (const hole of regionsOf(mask, 0)) {
    const isEnclosed = (i: number): boolean => i >= mask.width && i < pixels.length - mask.width;
    if (hole.length < 0.004 * pixels.length && hole.every(isEnclosed)) for (const i of hole) pixels[i] = 255;
  }
  return { ...mask, pixels };
}
