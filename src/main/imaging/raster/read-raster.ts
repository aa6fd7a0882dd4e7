import { isNegative, isOftenBright } from '#shared/anatomy/negative.ts';
import { withPresets } from '#shared/greyscale/presets.ts';
import type { DecodedImage } from '../decoded-image.ts';
import { previewOf } from '../preview.ts';
import { inColour } from '../refusals.ts';
import type { RasterFormat, Samples } from './raster.ts';

/** Grey saved as RGB may carry JPEG's tints and a small coloured mark. */
const MAX_TINT = 1 / 20;
const MAX_COLOURED_SHARE = 1 / 100;

function greyOf({ samples, channels, levelCount }: Samples, takesColour: boolean): Uint16Array {
  if (channels === 1) return new Uint16Array(samples);
  const levels = new Uint16Array(samples.length / channels);
  const [green, blue] = channels > 2 ? [1, 2] : [0, 0];
  let coloured = 0;
  for (let i = 0, at = 0; i < levels.length; i++, at += channels) {
    levels[i] = takesColour
      ? (samples[at] + samples[at + green] + samples[at + blue]) / 3
      : samples[at + green];
    const tint = Math.max(Math.abs(samples[at] - levels[i]), Math.abs(samples[at + blue] - levels[i]));
    if (tint > MAX_TINT * levelCount) coloured++;
  }
  if (!takesColour && coloured > MAX_COLOURED_SHARE * levels.length) throw inColour();
  return levels;
}

export async function readRaster(
  bytes: Buffer,
  format: RasterFormat,
  takesColour: boolean,
): Promise<DecodedImage> {
  const { decodeSamples } = await import('./samples.ts');
  const decoded = await decodeSamples(bytes, format);
  const { width, height, levelCount } = decoded;
  const levels = greyOf(decoded, takesColour);
  const modality = { kind: 'rescale', slope: 1, intercept: 0 } as const;
  const scale = { levelCount, offset: 0, padding: null, modality, inverted: false };
  const greyscale = withPresets(scale, [], levels);
  const image = { width, height, levels, source: { width, height }, greyscale };
  // These formats have no tag for polarity.
  greyscale.inverted = isOftenBright(levels) && isNegative(previewOf(image));
  return {
    image,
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
      marks: greyscale.inverted ? ['negative'] : [],
    },
  };
}
