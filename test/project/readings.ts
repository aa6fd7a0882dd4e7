import type { Reading } from '#shared/contract/label.ts';

/** A triangle on the left chest wall. */
export const triangle = (width: number) => ({
  chestWall: 'left' as const,
  chestWallX: 0,
  y: [0, 80],
  x: [width, 0],
});

export function reading(width: number, changes: Partial<Reading> = {}): Reading {
  const unmarked = { pins: [], nipple: null, secondOpinion: false, leaveOut: null, note: '' };
  return {
    ...unmarked,
    finding: 'segmented',
    outline: triangle(width),
    method: 'drawn',
    modelId: null,
    seconds: 5,
    ...changes,
  };
}

export const draft = (width: number) => ({ ...reading(width), band: null, unpinnedX: [width, 0] });
