import { create } from 'zustand';
import { AS_STORED, type WindowSetting } from './window-setting.ts';

interface Display {
  negative: boolean;
  magnifier: boolean;
  /** Whether each case opens on its muscle rather than on the whole image. */
  framesMuscle: boolean;
  /** Lasts as long as the same study hangs. The others stay as they are from case to case. */
  window: WindowSetting;
}

export const useDisplay = create<Display>(() => ({
  negative: false,
  magnifier: false,
  framesMuscle: false,
  window: AS_STORED,
}));

export function changeWindow(change: (window: WindowSetting) => WindowSetting): void {
  useDisplay.setState(({ window }) => ({ window: change(window) }));
}
