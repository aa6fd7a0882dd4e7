import { resolve } from 'node:path';
import { app, Menu } from 'electron';
import { z } from 'zod';
import { Predictor } from '#workstation/predictor.ts';
import { Workstation } from '#workstation/workstation.ts';
import { registerAppScheme, serveRenderer } from './app-protocol.ts';
import { Desktop } from './desktop.ts';
import { lockDown } from './lockdown.ts';
import { recentProjects } from './recent-projects.ts';

/** The user's paths follow `--`, apart from Chromium's switches. */
function pathsIn(argv: string[]): string[] {
  return argv.includes('--') ? argv.slice(argv.indexOf('--') + 1).map((path) => resolve(path)) : [];
}

function start(paths: string[]): void {
  serveRenderer();
  const station = new Workstation({ unattended: true });
  const desktop = new Desktop(station);
  void station.viewerDecoder.warmUp();
  // Any sooner, the engine would take a core from the page, and start before the project's model is known.
  desktop.window.webContents.once('did-finish-load', () =>
    station.predictions.use((onState, modelPath) => new Predictor({ onState, modelPath })),
  );

  const [lastProject] = recentProjects();
  if (paths.length > 0) desktop.open(paths, 'own-project');
  else if (lastProject) desktop.open([lastProject.folder], 'own-project');

  app.on('second-instance', (_event, _argv, _folder, data) => {
    const { data: handedOver } = z.array(z.string()).nonempty().safeParse(data);
    if (handedOver) desktop.open(handedOver, 'own-project');
    if (!desktop.window.isDestroyed()) desktop.window.show();
  });

  // The window has gone by now, so nothing new can begin while the writes in flight end.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void station.close().finally(() => app.exit());
  });
}

const paths = pathsIn(process.argv);
if (app.requestSingleInstanceLock(paths)) {
  // Images are drawn on a 2D canvas at screen resolution, alike on every machine and with no GPU driver to trust.
  app.disableHardwareAcceleration();
  Menu.setApplicationMenu(null);
  lockDown();
  registerAppScheme();
  void app.whenReady().then(() => start(paths));
} else {
  app.quit();
}
