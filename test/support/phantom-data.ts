import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';

/** Fills a DATA folder with up to six MLO phantoms and their true masks. */
export async function writePhantomData(folder: string, count: number) {
  const phantoms = await writePhantoms(join(folder, 'images'), count);
  mkdirSync(join(folder, 'masks'));
  for (const { path, outline, size } of phantoms) {
    writeFileSync(
      join(folder, 'masks', `${basename(path, '.dcm')}.png`),
      await encodePng(outlineToMask(outline!, size)),
    );
  }
  return phantoms;
}
