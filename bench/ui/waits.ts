/// <reference lib="dom" />
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { median } from '#shared/statistics.ts';
import { type AppWindow, launchWindow } from '#test/support/launch-window.ts';
import { intervalsBetween, timeUntilDrawn } from './stopwatch.ts';

const LAUNCHES = 3;
const FIRST_PAINTS = 5;
const NEXT_CASES = 9;
const PINS = 15;
const DRAG_MS = 2000;
/** A quick reader's look at a case, during which the next one is fetched. */
const LOOK_MS = 1000;
const HUGE_PIXELS = 26e6;
/** More than the viewer fetches ahead of the open case. */
const ROWS_APART = 4;

async function medianOf<T>(items: T[], time: (item: T) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (const item of items) times.push(await time(item));
  return median(times);
}

const turns = (count: number): number[] => [...Array(count).keys()];

async function launch(home: string, project: string): Promise<{ window: AppWindow; ms: number }> {
  const began = performance.now();
  const window = await launchWindow({ home, paths: [project] });
  await window.page.waitForFunction(() => document.querySelector('[role=listbox] [role=option]'));
  return { window, ms: performance.now() - began };
}

/** 26-megapixel images, with their places in the list, so far apart that none is fetched ahead of its turn. */
async function hugeImages({ call }: AppWindow): Promise<[number, WorklistRow][]> {
  const chosen: [number, WorklistRow][] = [];
  for (const [place, row] of (await call('worklist', { filter: 'todo' })).rows.entries()) {
    const isFar = place - (chosen.at(-1)?.[0] ?? 0) >= ROWS_APART;
    if (isFar && row.width * row.height >= HUGE_PIXELS) chosen.push([place, row]);
  }
  if (chosen.length < FIRST_PAINTS) throw new Error('The data holds no 26-megapixel MLO view.');
  return chosen.slice(0, FIRST_PAINTS);
}

async function timeFirstPaint(page: Page, [place, { id }]: [number, WorklistRow]): Promise<number> {
  await page.getByRole('listbox').evaluate((list, rowsAbove) => {
    list.scrollTop = rowsAbove * list.querySelector('[role=option]')!.clientHeight;
  }, place);
  await sleep(LOOK_MS);
  return timeUntilDrawn(page, 'picture', () => page.locator(`[id="${id}"]`).click());
}

/** The pointer moves at a common mouse's 125 Hz, faster than the screen refreshes, so a frame takes as long as the page or the screen needs. */
async function timeWindowFrame({ app, page }: AppWindow): Promise<number> {
  await sleep(LOOK_MS);
  const box = (await page.getByTestId('viewer').boundingBox())!;
  const centre = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  const drag = (): Promise<void> =>
    app.evaluate(
      async ({ BrowserWindow }, { x, y, ms }) => {
        const [{ webContents }] = BrowserWindow.getAllWindows();
        const held = { button: 'right' as const, modifiers: ['rightbuttondown' as const] };
        webContents.sendInputEvent({ type: 'mouseDown', x, y, clickCount: 1, ...held });
        for (const began = Date.now(); Date.now() - began < ms;) {
          const angle = (Date.now() - began) / 100;
          const to = { x: x + 100 * Math.sin(angle), y: y + 100 * Math.cos(angle) };
          webContents.sendInputEvent({ type: 'mouseMove', ...to, ...held });
          await new Promise((resolve) => setTimeout(resolve, 8));
        }
        webContents.sendInputEvent({ type: 'mouseUp', x, y, clickCount: 1, button: 'right' });
      },
      { ...centre, ms: DRAG_MS },
    );
  const intervals = await intervalsBetween(page, 'window-frame', drag);
  await page.keyboard.press('r');
  return median(intervals);
}

/** Each pin is at a height of its own, and stays. */
async function timePins(page: Page): Promise<number> {
  const line = (await page.locator('[data-layer=boundary]').first().boundingBox())!;
  return medianOf(turns(PINS), async (turn) => {
    await page.mouse.move(line.x + line.width / 2, line.y + (line.height * (turn + 1)) / (PINS + 2));
    await sleep(LOOK_MS / 5);
    const ms = await timeUntilDrawn(page, 'curve', () => page.mouse.down());
    await page.mouse.up();
    return ms;
  });
}

/** The key is Enter, so this includes getting the label onto the disk. */
async function timeNextCase(page: Page): Promise<number> {
  await sleep(LOOK_MS);
  return timeUntilDrawn(page, 'case', () => page.keyboard.press('Enter'));
}

async function timeReading(window: AppWindow): Promise<object> {
  const { page } = window;
  const firstPaintMs = await medianOf(await hugeImages(window), (image) => timeFirstPaint(page, image));
  const windowFrameMs = await timeWindowFrame(window);
  const pinMs = await timePins(page);
  const nextCaseMs = await medianOf(turns(NEXT_CASES), () => timeNextCase(page));
  return { firstPaintMs, nextCaseMs, windowFrameMs, pinMs };
}

/** The trainer learns from whatever has been signed so far. */
async function timeWhileRetraining(window: AppWindow): Promise<object> {
  const run = window.call('retrain', { minutes: 30 });
  await Promise.race([run, window.page.getByText('Retraining · Training').waitFor()]);
  const waits = await timeReading(window);
  await window.call('cancelRetraining');
  await run;
  return waits;
}

/** The median of each wait that a reader meets in a project. */
export async function timeWaits(home: string, project: string, retraining = false): Promise<object> {
  const launchMs = await medianOf(turns(LAUNCHES), async () => {
    const { window, ms } = await launch(home, project);
    await window.close();
    return ms;
  });
  const { window } = await launch(home, project);
  const { page } = window;
  try {
    await page.locator('[data-phase=ready]').waitFor();
    const waits = { launchMs, ...(await timeReading(window)) };
    return retraining ? { ...waits, whileRetraining: await timeWhileRetraining(window) } : waits;
  } finally {
    await window.close();
  }
}
