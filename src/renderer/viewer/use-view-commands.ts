import type { Point } from '#shared/picture.ts';
import { ARROWS } from './arrows.ts';
import { useCommands } from '../commands/use-commands.ts';
import { framing, panned, zoomedAt } from './camera.ts';
import { FIT, type Hanging, mappingOf } from './hanging.ts';
import { magnificationOf } from './mapping.ts';
import { useDisplay, type View } from './use-view.ts';
import { AS_STORED, draggedWindow } from './window-setting.ts';

const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const WINDOW_STEP = 25;

/** `subject` is the source points that "zoom to the muscle" frames. */
export function useViewCommands(view: View, hanging: Hanging, subject: Point[]): void {
  const { moveCamera, changeWindow } = view;
  const zoomTo = (zoom: (from: number) => number): void =>
    moveCamera((camera) => zoomedAt(hanging, camera, zoom(camera.zoom), hanging.home));
  const actualSize = 1 / magnificationOf(mappingOf(hanging, FIT));

  useCommands('View', [
    { id: 'fit', label: 'Fit the image', keys: ['f'], run: () => moveCamera(() => FIT) },
    { id: 'actual-size', label: 'Actual pixels (1:1)', keys: ['x'], run: () => zoomTo(() => actualSize) },
    {
      id: 'frame-muscle',
      label: 'Zoom to the muscle',
      keys: ['z'],
      enabled: subject.length > 0,
      run: () => moveCamera(() => framing(hanging, subject)),
    },
    {
      id: 'zoom-in',
      label: 'Zoom in',
      keys: ['[Shift]++', '='],
      repeats: true,
      run: () => zoomTo((zoom) => zoom * ZOOM_STEP),
    },
    {
      id: 'zoom-out',
      label: 'Zoom out',
      keys: ['-'],
      repeats: true,
      run: () => zoomTo((zoom) => zoom / ZOOM_STEP),
    },
    {
      id: 'magnifier',
      label: 'Magnifier',
      keys: ['m'],
      run: () => useDisplay.setState(({ magnifier }) => ({ magnifier: !magnifier })),
    },
    {
      id: 'invert',
      label: 'Invert',
      keys: ['i'],
      run: () => useDisplay.setState(({ negative }) => ({ negative: !negative })),
    },
    {
      id: 'next-preset',
      label: 'Next window of the file',
      keys: ['Shift+w'],
      run: () => changeWindow(({ preset }) => ({ ...AS_STORED, preset: preset + 1 })),
    },
    { id: 'reset-window', label: 'Reset the window', keys: ['r'], run: () => changeWindow(() => AS_STORED) },
    ...ARROWS.map(({ key, name, x, y }) => ({
      id: `pan-${name}`,
      label: `Pan ${name}`,
      keys: [`Shift+${key}`],
      repeats: true,
      run: () => moveCamera((camera) => panned(hanging, camera, { x: -x * PAN_STEP, y: -y * PAN_STEP })),
    })),
    ...ARROWS.map(({ key, name, x, y }) => ({
      id: `window-${name}`,
      label: { up: 'Brighter', down: 'Darker', left: 'More contrast', right: 'Less contrast' }[name],
      keys: [`Alt+${key}`],
      repeats: true,
      run: () => changeWindow((window) => draggedWindow(window, { x: x * WINDOW_STEP, y: y * WINDOW_STEP })),
    })),
  ]);
}
