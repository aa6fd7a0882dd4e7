import { useState } from 'react';
import type { Camera } from './hanging.ts';

/** A change to null sends the camera home. */
export type MoveCamera = (change: (camera: Camera) => Camera | null) => void;

/** A camera that stays at `home` until it is moved, and returns there when `key` changes. No canvas is remounted. */
export function useCamera(key: string, home: Camera): [Camera, MoveCamera] {
  const [state, setState] = useState<{ key: string; moved: Camera | null }>({ key, moved: null });
  if (state.key !== key) setState({ key, moved: null });
  return [
    (state.key === key && state.moved) || home,
    (change) => setState(({ moved }) => ({ key, moved: change(moved ?? home) })),
  ];
}
