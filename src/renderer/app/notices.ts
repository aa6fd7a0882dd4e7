import { create } from 'zustand';
import { messageOf } from '#shared/user-error.ts';

export interface Notice {
  text: string;
  tone: 'info' | 'error';
  action?: { label: string; run: () => void };
}

/** Time to notice a line, and then to read each letter of it. */
const INFO_MS = 3000;
const LETTER_MS = 50;
/** And to decide on its button. */
const ACTION_MS = 10_000;
const MOST_SHOWN = 3;

export const useNotices = create<Notice[]>(() => []);

export function dismiss(notice: Notice): void {
  useNotices.setState((notices) => notices.filter((each) => each !== notice), true);
}

/** Shows a line at the foot of the window. An error stays until it is dismissed. */
export function notify(text: string, tone: Notice['tone'] = 'info', action?: Notice['action']): void {
  const notice = { text, tone, action };
  const others = useNotices.getState().filter((each) => each.text !== text);
  useNotices.setState([...others, notice].slice(-MOST_SHOWN), true);
  const shownMs = INFO_MS + LETTER_MS * text.length + (action ? ACTION_MS : 0);
  if (tone === 'info') setTimeout(() => dismiss(notice), shownMs);
}

/** Runs an action; if it fails, tells the user why and gives undefined. */
export async function attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    notify(messageOf(error), 'error');
    return undefined;
  }
}
