import { type Weighted, weightedQuantile } from '../statistics.ts';
import { displayTable, isPadding, modalityValue, windowBetween } from './display.ts';
import type { Greyscale, Voi } from './stored-image.ts';

type Scale = Omit<Greyscale, 'presets'>;

const SAMPLED_PIXELS = 50_000;

/** Each modality value, weighted by how many pixels have it. */
function histogram(levels: Uint16Array, scale: Scale): Weighted[] {
  const counts = new Uint32Array(scale.levelCount);
  for (let i = 0; i < levels.length; i++) counts[levels[i]]++;
  const bins: Weighted[] = [];
  counts.forEach((count, level) => {
    const stored = level + scale.offset;
    if (count && !isPadding(scale, stored))
      bins.push({ value: modalityValue(scale.modality, stored), weight: count });
  });
  return bins.sort((a, b) => a.value - b.value);
}

/** Air takes most of a raw image's range, so the window is fitted to the tissue, which has the lower counts. */
function tissueWindow(bins: Weighted[]): Voi {
  const middle = (weightedQuantile(bins, 0.01) + weightedQuantile(bins, 0.99)) / 2;
  const tissue = bins.filter((bin) => bin.value <= middle);
  const [dense, thin] = [weightedQuantile(tissue, 0.005), weightedQuantile(tissue, 0.95)];
  return windowBetween('Automatic', dense, thin + (thin - dense) / 2);
}

/** The window for an image that brings none: all of an 8-bit scale, else the values that it uses. */
function automaticWindow(levels: Uint16Array, scale: Scale): Voi {
  const { modality, levelCount, offset } = scale;
  if (modality.kind === 'rescale' && levelCount <= 256) {
    const ends = [offset, offset + levelCount - 1].map((stored) => modalityValue(modality, stored));
    return windowBetween('Full range', Math.min(...ends), Math.max(...ends));
  }
  const bins = histogram(levels, scale);
  if (modality.kind === 'log') return tissueWindow(bins);
  return windowBetween('Full range', weightedQuantile(bins, 0), weightedQuantile(bins, 1));
}

/** A window left over from before the values were changed can miss them all. */
function showsAnything(greyscale: Greyscale, levels: Uint16Array): boolean {
  const table = displayTable(greyscale);
  const step = Math.ceil(levels.length / SAMPLED_PIXELS);
  let first: number | undefined;
  for (let i = 0; i < levels.length; i += step) {
    if (isPadding(greyscale, levels[i] + greyscale.offset)) continue;
    if (table[levels[i]] !== (first ??= table[levels[i]])) return true;
  }
  return false;
}

/** Offers the file's `own` presets, after an automatic one if it has none or its first shows a blank. */
export function withPresets(scale: Scale, own: Voi[], levels: Uint16Array): Greyscale {
  const [first, ...others] = own;
  const asFiled: Greyscale = { ...scale, presets: [first, ...others] };
  if (first && showsAnything(asFiled, levels)) return asFiled;
  return { ...scale, presets: [automaticWindow(levels, scale), ...own] };
}
