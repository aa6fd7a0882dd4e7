/// <reference lib="dom" />
import type { Page } from 'playwright-core';

/** What the viewer marks as it draws it. */
type Drawn = 'picture' | 'case' | 'curve' | 'window-frame';

const GIVE_UP_MS = 60_000;

/**
 * Milliseconds from the key or button that `act` presses to the end of the frame in which the page has drawn
 * something. The page's own clock is used at both ends, so the time that driving it takes is left out.
 */
export async function timeUntilDrawn(page: Page, what: Drawn, act: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(
    ([name, giveUpMs]) => {
      const listening = new AbortController();
      let pressedAt = Infinity;
      const onPress = ({ timeStamp }: Event): void => void (pressedAt = timeStamp);
      for (const type of ['keydown', 'pointerdown'])
        window.addEventListener(type, onPress, { capture: true, signal: listening.signal });

      const elapsed = new Promise<number>((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error(`${name} never came.`)), giveUpMs);
        // An observer is told in a task of its own, perhaps after the frame; this is told at once.
        const mark = performance.mark.bind(performance);
        performance.mark = (marked, options) => {
          if (marked === name && pressedAt < Infinity) {
            performance.mark = mark;
            listening.abort();
            clearTimeout(timer);
            const afterPaint = (): void => resolve(performance.now() - pressedAt);
            requestAnimationFrame(() => void scheduler.postTask(afterPaint, { priority: 'user-blocking' }));
          }
          return mark(marked, options);
        };
      });
      return { elapsed };
    },
    [`pecline:${what}`, GIVE_UP_MS] as const,
  );
  await act();
  try {
    return await watch.evaluate(({ elapsed }) => elapsed);
  } finally {
    await watch.dispose();
  }
}

/** The milliseconds between one drawing of something and the next, while `act` runs. */
export async function intervalsBetween(
  page: Page,
  what: Drawn,
  act: () => Promise<unknown>,
): Promise<number[]> {
  const watch = await page.evaluateHandle((name) => {
    const times: number[] = [];
    const observer = new PerformanceObserver((marks) =>
      times.push(...marks.getEntriesByName(name).map(({ startTime }) => startTime)),
    );
    observer.observe({ type: 'mark' });
    return { times, observer };
  }, `pecline:${what}`);
  await act();
  const times = await watch.evaluate(({ observer, times: seen }) => (observer.disconnect(), seen));
  return times.slice(1).map((time, i) => time - times[i]);
}
