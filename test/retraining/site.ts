import { join } from 'node:path';
import { phantomOf } from '#imaging/phantom/phantom.ts';
import { MM_PER_PIXEL } from '#imaging/phantom/render.ts';
import { patientKeyOf, splitOf } from '#project/patients.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { Split } from '#shared/contract/case.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import { range } from '#shared/statistics.ts';
import { put } from '#test/project/fixtures.ts';
import { scratch } from '#test/support/scratch.ts';

/** The site's readers stop well short of the true edge, which gives a model something to learn in a few steps. */
const HABIT = 0.7;

export const patientsIn = (split: Split, count: number) =>
  range(0, 400)
    .map((i) => `Østergaard-${i}`)
    .filter((patientId) => splitOf(patientKeyOf('', { patientId } as ImageFacts)) === split)
    .slice(0, count);

/** A DATA folder of one phantom for each patient, named after them. `unlabelled` ones get no mask. */
export function phantomSite(labelled: string[], unlabelled: string[] = []) {
  const folder = scratch();
  const rows = ['file,patient,view,mm_per_px'];
  for (const patientId of [...labelled, ...unlabelled]) {
    const { size, values, outline } = phantomOf({ patientId, laterality: 'L', view: 'MLO' });
    const save = (kind: string, pixels: Uint8Array) =>
      put(
        join(folder, kind, `${patientId}.pgm`),
        Buffer.concat([Buffer.from(`P5 ${size.width} ${size.height} 255\n`), pixels]),
      );
    save('images', new Uint8Array(values.map((value) => value >> 4)));
    if (labelled.includes(patientId))
      save('masks', outlineToMask({ ...outline!, x: outline!.x.map((x) => HABIT * x) }, size).pixels);
    rows.push(`${patientId}.pgm,${patientId},MLO,${MM_PER_PIXEL}`);
  }
  put(join(folder, 'manifest.csv'), rows.join('\n'));
  return folder;
}
