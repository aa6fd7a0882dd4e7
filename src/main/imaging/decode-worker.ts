import { flushCompileCache } from 'node:module';
import { type Survey, surveyOf } from '#shared/anatomy/survey.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Outline } from '#shared/contract/outline.ts';
import { reduceLevels } from '#shared/greyscale/reduce.ts';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import { type Picture, type Preview, PREVIEW_SIZE, type Size } from '#shared/picture.ts';
import { isUserError } from '#shared/user-error.ts';
import type { Pictures, PicturesRequest } from './data-set-pictures.ts';
import { loadJpeg2000 } from './codecs/jpeg-2000.ts';
import { previewOf } from './preview.ts';
import { encodePng } from './raster/encode-png.ts';
import { readMask } from './raster/read-mask.ts';
import { type TracedMask, traceMask } from './raster/trace-mask.ts';
import { readImage } from './read-image.ts';
import { blank } from './refusals.ts';
import { withManifestRow } from './sources/manifest.ts';
import { readSourceBytes, type Source } from './sources/source.ts';

async function preview({
  source,
  takesColour,
}: {
  source: Source;
  takesColour: boolean;
}): Promise<{ facts: ImageFacts; preview: Preview }> {
  const { facts, image } = await readImage(await readSourceBytes(source), PREVIEW_SIZE, takesColour);
  if (image.levels.every((level) => level === image.levels[0])) throw blank();
  return { facts: withManifestRow(facts, source.row), preview: previewOf(image) };
}

async function survey(source: Source): Promise<{ facts: ImageFacts; survey: Survey }> {
  const read = await preview({ source, takesColour: false });
  return { facts: read.facts, survey: surveyOf(read.preview, read.facts) };
}

async function stored({ source, maxSize }: { source: Source; maxSize: number }): Promise<StoredImage> {
  const { image } = await readImage(await readSourceBytes(source), maxSize);
  return { ...image, ...reduceLevels(image, maxSize) };
}

async function mask(path: string): Promise<Picture> {
  return readMask(await readSourceBytes({ path }));
}

async function tracedMask(path: string): Promise<TracedMask> {
  return traceMask(await mask(path));
}

function maskPng({ outline, size }: { outline: Outline; size: Size }): Promise<Uint8Array> {
  return encodePng(outlineToMask(outline, size), 'mask');
}

async function dataSetPictures(request: PicturesRequest): Promise<Pictures> {
  return (await import('./data-set-pictures.ts')).dataSetPictures(request);
}

async function warmUp(): Promise<void> {
  await loadJpeg2000();
}

const jobs = { warmUp, dataSetPictures, preview, survey, stored, mask, tracedMask, maskPng };
export type Jobs = typeof jobs;

/** An error loses its name between threads, so a refusal travels as a value. */
export type Outcome<T> = { value: T } | { refusal: string };

export default async function run(job: { name: keyof Jobs; task: never }): Promise<Outcome<unknown>> {
  try {
    return { value: await jobs[job.name](job.task) };
  } catch (error) {
    if (isUserError(error)) return { refusal: error.message };
    throw error;
  } finally {
    flushCompileCache(); // Node would write it at exit, and the pool ends its threads.
  }
}
