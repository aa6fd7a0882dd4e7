import { create } from 'zustand';
import type { WorklistFilter } from '#shared/contract/worklist.ts';

/** Columns and rows. A page never scrolls, so every case on it is in sight when it is signed. */
export const LAYOUTS = { large: [4, 2], medium: [6, 2], small: [8, 3] } as const;

interface Grid {
  filter: WorklistFilter;
  size: keyof typeof LAYOUTS;
  offset: number;
  /** Goes up with each new page, which may begin at the same offset as the one that was just signed. */
  turn: number;
  /** The cases left for a closer look. */
  left: ReadonlySet<string>;
  isCloseUp: boolean;
  showsOutlines: boolean;
}

/** Outlives the screen, so that a reader can open a case and come back to the same page. */
export const useGrid = create<Grid>(() => ({
  filter: 'confident',
  size: 'medium',
  offset: 0,
  turn: 0,
  left: new Set(),
  isCloseUp: true,
  showsOutlines: true,
}));

export function turnTo(offset: number, change: Partial<Pick<Grid, 'filter' | 'size'>> = {}): void {
  useGrid.setState(({ turn }) => ({ ...change, offset, turn: turn + 1, showsOutlines: true }));
}

export function toggleLeft(imageId: string): void {
  const left = new Set(useGrid.getState().left);
  if (!left.delete(imageId)) left.add(imageId);
  useGrid.setState({ left });
}
