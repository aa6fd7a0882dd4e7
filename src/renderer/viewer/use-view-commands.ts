import type { Point } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';
import { useCommands } from '../commands/use-commands.ts';
import { ARROWS } from './arrows.ts';
import { boxOf, panned, zoomedAt } from './camera.ts';
import { changeWindow, useDisplay } from './display.ts';
import { type Camera, FIT, type Hanging, mappingOf } from './hanging.ts';
import { magnificationOf, toScreen } from './mapping.ts';
import { usePointer } from './pointer.ts';
import type { MoveCamera } from './use-camera.ts';
import { AS_STORED, draggedWindow } from './window-setting.ts';

const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const WINDOW_STEP = 25;

interface View {
  hangings: Hanging[];
  /** The pane that is being read, and the source points that matter most in it. */
  active: number;
  subject: Point[];
  moveCamera: MoveCamera;
}

/** What a key zooms about: the pointer, or else the muscle, since the middle of a mammogram is often air. */
function zoomCentre({ hangings, active, subject }: View, camera: Camera): [Hanging, Point] {
  const { pane, place } = usePointer.getState();
  if (pane !== null && hangings[pane]) return [hangings[pane], place];
  const hanging = hangings[active];
  if (subject.length === 0) return [hanging, hanging.home];
  const { x, y } = toScreen(mappingOf(hanging, camera), boxOf(subject).middle);
  const across = hangings.length > 1 ? hanging.home.x : clamp(x, 0, hanging.pane.width);
  return [hanging, { x: across, y: clamp(y, 0, hanging.pane.height) }];
}

export function useViewCommands(view: View): void {
  const { hangings, active, moveCamera } = view;
  const hanging = hangings[active];
  const zoomTo = (zoom: (from: number) => number): void =>
    moveCamera((camera) => {
      const [zoomed, centre] = zoomCentre(view, camera);
      return zoomedAt(zoomed, camera, zoom(camera.zoom), centre);
    });
  const actualSize = 1 / magnificationOf(mappingOf(hanging, FIT));
  const goHome = (framesMuscle: boolean): void => {
    useDisplay.setState({ framesMuscle });
    moveCamera(() => null);
  };

  useCommands('View', [
    { id: 'fit', label: 'Fit the image', keys: ['f'], run: () => goHome(false) },
    {
      id: 'frame-muscle',
      label: 'Zoom to the muscle, case after case',
      keys: ['z'],
      run: () => goHome(true),
    },
    { id: 'actual-size', label: 'Actual pixels (1:1)', keys: ['x'], run: () => zoomTo(() => actualSize) },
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
