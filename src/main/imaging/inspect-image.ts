import type { ImageFacts } from '#shared/contract/image.ts';
import { defaultDisplay } from '#shared/greyscale/display.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import { encodePng } from './raster/encode-png.ts';
import { readImage } from './read-image.ts';
import { withManifestRow } from './sources/manifest.ts';
import { readSourceBytes, type Source } from './sources/source.ts';

export interface Inspection extends ImageFacts {
  /** Between columns; `spacing` has both directions. */
  mmPerPixel: number | null;
  stored: { min: number; max: number; mean: number };
  /** The names of its VOI LUTs and windows, the default first. */
  presets: string[];
}

function storedStatistics({ levels, greyscale: { offset } }: StoredImage): Inspection['stored'] {
  let min = levels[0];
  let max = levels[0];
  let sum = 0;
  for (let i = 0; i < levels.length; i++) {
    min = Math.min(min, levels[i]);
    max = Math.max(max, levels[i]);
    sum += levels[i];
  }
  return { min: min + offset, max: max + offset, mean: sum / levels.length + offset };
}

/** Reads at full size, on the calling thread. */
export async function inspectImage(
  source: Source,
): Promise<{ inspection: Inspection; displayPng: () => Promise<Buffer> }> {
  const { facts: own, image } = await readImage(await readSourceBytes(source));
  const facts = withManifestRow(own, source.row);
  const presets = image.greyscale.presets.map(({ name }) => name);
  return {
    inspection: { ...facts, mmPerPixel: facts.spacing?.x ?? null, stored: storedStatistics(image), presets },
    displayPng: () => encodePng(defaultDisplay(image)),
  };
}
