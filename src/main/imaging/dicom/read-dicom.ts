import type { DataSet } from 'dicom-parser';
import { UserError } from '#shared/user-error.ts';
import type { DecodedImage } from '../decoded-image.ts';
import { refusingAs } from '../refusals.ts';
import { factsOf } from './facts.ts';
import { greyscaleOf } from './greyscale.ts';
import { parseDicomFile } from './parse.ts';
import { pixelLayoutOf } from './pixel-layout.ts';
import { decodePixels } from './pixels.ts';
import { itemsOf, TAG } from './tags.ts';

const damagedHeader = (cause: unknown): UserError => new UserError('The DICOM header is corrupt.', { cause });

/**
 * A synthetic 2D image is often a tomosynthesis object of one frame, which keeps its window, spacing and side in
 * functional groups (PS3.3 C.7.6.16). This brings them to where a plain image has them.
 */
function liftFunctionalGroups(dataSet: DataSet): void {
  for (const tag of [TAG.perFrameFunctionalGroups, TAG.sharedFunctionalGroups]) {
    const [groups] = itemsOf(dataSet, tag);
    for (const group of Object.keys(groups?.elements ?? {})) {
      const [item] = itemsOf(groups, group);
      for (const element of Object.values(item?.elements ?? {})) dataSet.elements[element.tag] ??= element;
    }
  }
}

export function readDicom(bytes: Buffer, maxSize: number): Promise<DecodedImage> {
  return refusingAs(damagedHeader, async () => {
    const file = parseDicomFile(bytes);
    const layout = pixelLayoutOf(file.dataSet);
    liftFunctionalGroups(file.dataSet);
    const source = { width: layout.width, height: layout.height };
    const facts = factsOf(file.dataSet, source);
    const pixels = await decodePixels(file, layout, maxSize);
    return {
      facts,
      image: { ...pixels, source, greyscale: greyscaleOf(file.dataSet, layout, pixels.levels) },
    };
  });
}
