import { UserError } from '#shared/user-error.ts';
import type { DecodedImage } from '../decoded-image.ts';
import { refusingAs } from '../refusals.ts';
import { factsOf } from './facts.ts';
import { greyscaleOf } from './greyscale.ts';
import { parseDicomFile } from './parse.ts';
import { pixelLayoutOf } from './pixel-layout.ts';
import { decodePixels } from './pixels.ts';

const damagedHeader = (cause: unknown): UserError => new UserError('The DICOM header is corrupt.', { cause });

export function readDicom(bytes: Buffer, maxSize: number): Promise<DecodedImage> {
  return refusingAs(damagedHeader, async () => {
    const file = parseDicomFile(bytes);
    const layout = pixelLayoutOf(file.dataSet);
    const source = { width: layout.width, height: layout.height };
    const facts = factsOf(file.dataSet, source);
    const pixels = await decodePixels(file, layout, maxSize);
    return {
      facts,
      image: { ...pixels, source, greyscale: greyscaleOf(file.dataSet, layout, pixels.levels) },
    };
  });
}
