import { type BrowserWindow, type Rectangle, screen } from 'electron';
import { z } from 'zod';
import { userFile } from './user-file.ts';

const place = userFile('window.json', z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }));

/** Where the window was last, such as on a diagnostic monitor; all of the nearest display if it no longer fits. */
export function lastPlace(): Rectangle {
  const last = place.read();
  if (!last) return screen.getPrimaryDisplay().workArea;
  const { workArea } = screen.getDisplayMatching(last);
  const fits = (start: 'x' | 'y', length: 'width' | 'height'): boolean =>
    last[start] >= workArea[start] && last[start] + last[length] <= workArea[start] + workArea[length];
  return fits('x', 'width') && fits('y', 'height') ? last : workArea;
}

export function rememberPlaceOf(window: BrowserWindow): void {
  window.on('close', () => place.write(window.getBounds()));
}
