import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';
import { appRoot, assetPath } from '#platform/app-paths.ts';
import { CHANNELS } from '#shared/contract/bridge.ts';
import type { EventName, EventPayload } from '#shared/contract/events.ts';
import { APP_ORIGIN } from './app-protocol.ts';
import { lastPlace, rememberPlaceOf } from './window-place.ts';

export type SendEvent = <Name extends EventName>(name: Name, payload: EventPayload<Name>) => void;

/** Opens the workstation's one window. Events that are sent while its page loads wait for it. */
export function openWindow(): { window: BrowserWindow; send: SendEvent } {
  nativeTheme.themeSource = 'dark';
  const window = new BrowserWindow({
    ...lastPlace(),
    minWidth: 1024,
    minHeight: 640,
    title: 'Pecline',
    icon: assetPath('icon.png'),
    backgroundColor: '#0a0c0f',
    webPreferences: {
      preload: join(appRoot, 'out', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });

  rememberPlaceOf(window);

  // Drafts are saved as they are made, so a reload loses nothing.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'killed' || reason === 'oom') window.webContents.reload();
  });

  // The rejection means that the window was closed first.
  const loading = window.loadURL(`${APP_ORIGIN}/index.html`).catch(() => undefined);
  const send: SendEvent = (name, payload) =>
    void loading.then(() => window.isDestroyed() || window.webContents.send(CHANNELS.event, name, payload));
  return { window, send };
}
