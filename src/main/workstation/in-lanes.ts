import { setImmediate } from 'node:timers/promises';

/** Works through items a few at a time, until an abort or the first failure, and waits for those under way. */
export async function inLanes<Item>(
  items: Item[],
  count: number,
  signal: AbortSignal,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  let next = 0;
  async function lane(): Promise<void> {
    try {
      while (next < items.length && !signal.aborted) {
        await work(items[next++]);
        // Work that never waits for the disk would keep the window waiting instead.
        await setImmediate();
      }
    } finally {
      next = items.length;
    }
  }
  const lanes = Array.from({ length: count }, lane);
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}
