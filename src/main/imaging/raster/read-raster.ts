import type { ImageFacts } from '#shared/contract/image.ts';
import { automaticWindow } from '#shared/greyscale/automatic-window.ts';
import type { DecodedImage } from '../decoded-image.ts';
import { damagedPixels, inColour, refusingAs } from '../refusals.ts';
import type { Samples } from './libvips.ts';
import { decodePgm } from './pgm.ts';
import type { Raster } from './raster.ts';

type RasterFormat = Exclude<ImageFacts['format'], 'dicom'>;

/** Grey saved as RGB may carry JPEG's tints and a small coloured mark. */
const MAX_TINT = 1 / 20;
const MAX_COLOURED_SHARE = 1 / 100;

function greyOf({ samples, channels, ...raster }: Samples): Raster {
  if (channels === 1) return { ...raster, levels: new Uint16Array(samples) };
  const levels = new Uint16Array(raster.width * raster.height);
  const [green, blue] = channels > 2 ? [1, 2] : [0, 0];
  let coloured = 0;
  for (let i = 0, at = 0; i < levels.length; i++, at += channels) {
    levels[i] = samples[at + green];
    const tint = Math.max(Math.abs(samples[at] - levels[i]), Math.abs(samples[at + blue] - levels[i]));
    if (tint > MAX_TINT * raster.levelCount) coloured++;
  }
  if (coloured > MAX_COLOURED_SHARE * levels.length) throw inColour();
  return { ...raster, levels };
}

async function decodeRaster(bytes: Buffer, format: RasterFormat): Promise<Raster> {
  if (format === 'pgm') return decodePgm(bytes);
  const { decodeSamples } = await import('./libvips.ts');
  return greyOf(await refusingAs(damagedPixels, () => decodeSamples(bytes)));
}

export async function readRaster(bytes: Buffer, format: RasterFormat): Promise<DecodedImage> {
  const { width, height, levels, levelCount } = await decodeRaster(bytes, format);
  const modality = { kind: 'rescale', slope: 1, intercept: 0 } as const;
  const scale = { levelCount, offset: 0, padding: null, modality, inverted: false };
  const presets = [automaticWindow(levels, scale)] as const;
  return {
    image: {
      width,
      height,
      levels,
      source: { width, height },
      greyscale: { ...scale, presets: [...presets] },
    },
    facts: {
      format,
      width,
      height,
      patientName: null,
      patientId: null,
      patientIdIssuer: null,
      studyUid: null,
      studyDate: null,
      sopInstanceUid: null,
      manufacturer: null,
      laterality: null,
      view: null,
      orientation: null,
      spacing: null,
      marks: [],
    },
  };
}
