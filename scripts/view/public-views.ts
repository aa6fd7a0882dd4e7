import { basename, join } from 'node:path';
import { Decoder } from '#imaging/decoder.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import type { Source } from '#imaging/sources/source.ts';
import type { Preview } from '#shared/picture.ts';

/** mini-MIAS has no split of its own. Films from this number on only check. */
const FIRST_CHECKING_FILM = 160;

export const FITTING_FOLDERS = [
  'inbreast/train/images',
  'inbreast-cc/train/images',
  'ddsm/train/images',
  'mias',
];

export interface KnownView {
  name: string;
  patient: string;
  isMlo: boolean;
  /** Whether the view model may learn from it. */
  isForFitting: boolean;
  preview: Preview;
}

/** The images directly in one folder of the public data, each with its true view. */
export async function* knownViews(data: string, folder: string): AsyncGenerator<KnownView> {
  const { sources } = await findSources([join(data, folder)]);
  if (sources.length === 0) throw new Error(`${join(data, folder)} holds no images.`);
  const decoder = new Decoder({ threads: 1 });
  try {
    for (const source of sources.filter(({ name }) => !name.includes('/'))) {
      const { preview } = await decoder.preview(source);
      yield { ...truthOf(source, folder), preview };
    }
  } finally {
    await decoder.close();
  }
}

function truthOf({ path, row }: Source, folder: string): Omit<KnownView, 'preview'> {
  const name = basename(path);
  if (folder === 'mias') {
    const film = Number(/\d+/.exec(name));
    return {
      name,
      patient: `mias-${Math.ceil(film / 2)}`,
      isMlo: true,
      isForFitting: film < FIRST_CHECKING_FILM,
    };
  }
  // The DICOM files' names give their view, but for one film, whose burnt-in label does.
  const isMlo = row ? row.view === 'MLO' : /MLO|wg04_MG1/.test(name);
  return { name, patient: row?.patient ?? name, isMlo, isForFitting: FITTING_FOLDERS.includes(folder) };
}
