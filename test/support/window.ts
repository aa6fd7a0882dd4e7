import { afterAll } from 'vitest';
import { type AppWindow, type LaunchOptions, launchWindow } from './launch-window.ts';
import { scratch } from './scratch.ts';

export type { AppWindow };

/** For `expect.poll`: real processes on a small machine. */
export const PATIENTLY = { timeout: 90_000, interval: 100 };

const opened: AppWindow[] = [];
afterAll(() => Promise.all(opened.map((window) => window.close())));

/** Opens the built app as a new user, or with `home` as an earlier one. It is closed after the test file. */
export async function openWindow(options: Partial<LaunchOptions> = {}) {
  const window = await launchWindow({ ...options, home: options.home ?? scratch() });
  opened.push(window);
  return window;
}
