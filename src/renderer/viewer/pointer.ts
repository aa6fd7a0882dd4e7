import { create } from 'zustand';
import type { Point } from '#shared/picture.ts';

/** Where the pointer is over the viewer: in which pane, and where in that. */
export const usePointer = create<{ pane: number | null; place: Point }>(() => ({
  pane: null,
  place: { x: 0, y: 0 },
}));
