import { median } from '#shared/statistics.ts';
import { type AppWindow, launchWindow } from '#test/support/launch-window.ts';
import { timeUntilDrawn } from './stopwatch.ts';

const SAMPLE_EVERY = 100;
const MEGABYTE = 2 ** 20;

/** After a collection, so that only what is still held counts. */
async function rendererMemory({ app, page }: AppWindow): Promise<{ resident: number; heap: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  const metrics = await app.evaluate((electron) => electron.app.getAppMetrics());
  const kilobytes = metrics.find(({ type }) => type === 'Tab')!.memory.workingSetSize;
  return { resident: kilobytes / 1024, heap: usedSize / MEGABYTE };
}

/** Signs case after case with no pause to look, and weighs the renderer every hundred. */
export async function readMany(home: string, project: string, cases: number): Promise<object> {
  const window = await launchWindow({ home, paths: [project] });
  const { page } = window;
  try {
    await page.locator('[data-testid=viewer][data-image-id]').waitFor();
    const waits: number[] = [];
    const samples: { resident: number; heap: number }[] = [];
    while (waits.length < cases) {
      waits.push(await timeUntilDrawn(page, 'case', () => page.keyboard.press('Enter')));
      if (waits.length % SAMPLE_EVERY === 0) samples.push(await rendererMemory(window));
    }
    return {
      signed: (await window.call('worklistCounts')).signed,
      nextCaseWithNoPauseMs: median(waits),
      rendererMb: samples.map(({ resident }) => resident),
      heapMb: samples.map(({ heap }) => heap),
    };
  } finally {
    await window.close();
  }
}
