import pLimit from 'p-limit';
import type { Size } from '#shared/picture.ts';
import { messageOf } from '#shared/user-error.ts';
import { call } from '../bridge.ts';
import { finestLevel, longSide, updatePyramid, usePyramids } from './pyramid.ts';

/** The most rows or columns of a first picture. */
const QUICK_SIZE = 800;

/** Main decodes two at a time. The rest wait here, where one that is no longer wanted can be dropped. */
const inTurn = pLimit(2);
const decoding = new Map<string, Promise<void>>();

function has(imageId: string, level: number): boolean {
  return finestLevel(usePyramids.getState().get(imageId)) <= level;
}

async function decode(imageId: string, source: Size, level: number): Promise<void> {
  try {
    const image = await call('pixels', { imageId, maxSize: Math.ceil(longSide(source) / 2 ** level) });
    updatePyramid(imageId, ({ levels, presets }) => ({
      levels: Object.assign([...levels], { [level]: image }),
      presets: presets ?? image.greyscale.presets,
      error: null,
    }));
  } catch (error) {
    updatePyramid(imageId, (pyramid) => ({ ...pyramid, error: messageOf(error) }));
  }
}

/** Decodes a level, unless it or a finer one is there or it has gone `stale` before its turn. */
export async function fetchLevel(
  imageId: string,
  source: Size,
  level: number,
  stale: AbortSignal,
): Promise<void> {
  const job = `${imageId}/${level}`;
  if (has(imageId, level)) return updatePyramid(imageId);
  if (decoding.has(job)) return decoding.get(job);
  await inTurn(async () => {
    if (stale.aborted || has(imageId, level) || decoding.has(job)) return;
    decoding.set(job, decode(imageId, source, level));
    await decoding.get(job);
    decoding.delete(job);
  });
}

/** For an image that a reader is waiting for: a quick picture is decoded beside a first one that would be slow. */
export function fetchForScreen(imageId: string, source: Size, level: number, stale: AbortSignal): void {
  const quick = Math.ceil(Math.log2(longSide(source) / QUICK_SIZE));
  if (level < quick && !has(imageId, Number.MAX_VALUE)) void fetchLevel(imageId, source, quick, stale);
  void fetchLevel(imageId, source, level, stale);
}
