import { create } from 'zustand';

/** The id of the screen on show, from `SCREENS`. */
export const useScreen = create<string>(() => 'read');

export function showScreen(id: string): void {
  useScreen.setState(id, true);
}
