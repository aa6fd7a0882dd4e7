import { hash } from 'node:crypto';
import type { Task } from '#engine/model/model.ts';
import { holdOut } from '#engine/training/hold-out.ts';
import { Decoder } from '#imaging/decoder.ts';
import { UserError } from '#shared/user-error.ts';
import {
  type LabelledImage,
  labelledImages,
  listDataFolders,
  type ReadingListener,
} from '../models/labelled-images.ts';

export interface Split {
  train: LabelledImage[];
  test: LabelledImage[];
}

/** Every seed has the same test patients, as in both papers. */
const TEST_PATIENTS = { share: 0.2, most: Infinity, seed: 0 };
/** All the images are held in memory. */
const MAX_GIGAPIXELS = 4;

async function readFolders(
  folders: string[],
  task: Task,
  listener: ReadingListener,
): Promise<LabelledImage[]> {
  const items = await listDataFolders(folders);
  const decoder = new Decoder();
  const images: LabelledImage[] = [];
  let pixels = 0;
  try {
    for await (const image of labelledImages(items, task, decoder, listener)) {
      const { labelled } = image;
      pixels +=
        labelled.task === 'mask'
          ? labelled.picture.pixels.length * (1 + labelled.masks.length)
          : labelled.preview.pixels.length;
      if (pixels > MAX_GIGAPIXELS * 1e9) {
        throw new UserError(
          `An experiment takes at most ${MAX_GIGAPIXELS} gigapixels of reduced images and masks.`,
        );
      }
      images.push(image);
    }
    return images;
  } finally {
    await decoder.close();
  }
}

function byPatient(images: LabelledImage[]): Split {
  const keyed = images.map((image) => ({ image, patient: image.labelled.patient }));
  const { kept, held } = holdOut(keyed, TEST_PATIENTS);
  return { train: kept.map(({ image }) => image), test: held.map(({ image }) => image) };
}

/** Tests on the folders given for it, or else on a fifth of the patients. No patient or image is on both sides. */
export async function readSplit(
  { folders, test: testFolders }: { folders: string[]; test?: string[] },
  task: Task,
  listener: ReadingListener,
): Promise<Split> {
  const images = await readFolders(folders, task, listener);
  const { train, test } = testFolders
    ? { train: images, test: await readFolders(testFolders, task, listener) }
    : byPatient(images);
  if (train.length === 0 || test.length === 0) {
    throw new UserError('There are too few usable images, or patients, to train on some and test on others.');
  }
  const seen = new Set(train.flatMap(({ labelled }) => [labelled.patient, labelled.id]));
  const shared = test.filter(({ labelled }) => seen.has(labelled.patient) || seen.has(labelled.id));
  if (shared.length > 0) {
    throw new UserError(
      `${shared.length} of the test images, or their patients, are also among those to train on.`,
    );
  }
  return { train, test };
}

/** Changes when any image or label does. */
export function digestOf(images: LabelledImage[]): string {
  const parts = images.map(({ labelled }) => [
    labelled.id,
    labelled.task === 'mask' ? labelled.masks.map(({ mask }) => hash('sha256', mask.pixels)) : labelled.reads,
  ]);
  return hash('sha256', JSON.stringify(parts)).slice(0, 16);
}
