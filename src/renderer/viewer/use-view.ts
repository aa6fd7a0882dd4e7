import { useState } from 'react';
import { create } from 'zustand';
import { type Camera, FIT } from './hanging.ts';
import { AS_STORED, type WindowSetting } from './window-setting.ts';

/** These stay as they are from case to case. */
export const useDisplay = create(() => ({ negative: false, magnifier: false }));

type Change<T> = (change: (value: T) => T) => void;

export interface View {
  camera: Camera;
  window: WindowSetting;
  moveCamera: Change<Camera>;
  changeWindow: Change<WindowSetting>;
}

/** State that starts afresh whenever `key` changes, without remounting the canvases. */
function useStateOf<T>(key: string, initial: T): [T, Change<T>] {
  const [state, setState] = useState({ key, value: initial });
  if (state.key !== key) setState({ key, value: initial });
  return [
    state.key === key ? state.value : initial,
    (change) => setState(({ value }) => ({ key, value: change(value) })),
  ];
}

/** The camera lasts as long as the same images hang, and the window as long as the same study does. */
export function useView(imagesKey: string, studyKey: string): View {
  const [camera, moveCamera] = useStateOf(imagesKey, FIT);
  const [window, changeWindow] = useStateOf(studyKey, AS_STORED);
  return { camera, window, moveCamera, changeWindow };
}
