import { setImmediate } from 'node:timers/promises';

/** It may throw, to stop the job. */
export type Progress = (done: number, total: number) => void;

/** Well under a frame, so that a reader's calls are answered in the middle of a long job. */
const SLICE_MS = 8;

/** The same items, with a turn of the event loop whenever the work on them has held it for a while. */
export async function* paced<T>(items: Iterable<T>): AsyncGenerator<T> {
  let since = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}
