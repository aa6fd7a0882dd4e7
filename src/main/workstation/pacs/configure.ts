import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { readCredentials } from '#exchange/pacs/credentials.ts';
import type { PacsSettings } from '#shared/contract/pacs.ts';
import { UserError } from '#shared/user-error.ts';
import type { Handler } from '../handler.ts';
import { isWithin } from '../is-within.ts';
import type { Workstation } from '../workstation.ts';
import { isPaused, saveSettings, settingsOf } from './settings.ts';

function change(station: Workstation, part: Partial<PacsSettings>): void {
  saveSettings(station.project, part, station.readerAs('lead', 'change the PACS settings').id);
  station.pacs.announce();
}

export const pacsState: Handler<'pacsState'> = ({ project, pacs }) => ({
  settings: settingsOf(project),
  paused: isPaused(project),
  listening: pacs.listening,
  watching: pacs.watching,
  queue: project.sends.summary(),
  activity: pacs.activity.entries,
});

export const configurePacs: Handler<'configurePacs'> = change;

export const chooseTlsFiles: Handler<'chooseTlsFiles'> = async (station, _, paths) => {
  const [certificate, key, authority] = paths.map((path) => resolve(path));
  await readCredentials({ certificate, key, authority });
  change(station, { tlsFiles: { certificate, key, authority } });
};

export const watchFolder: Handler<'watchFolder'> = async (station, _, [path]) => {
  const folder = await realpath(path);
  if (!(await stat(folder)).isDirectory()) throw new UserError(`${path} is not a folder.`);
  if (isWithin(folder, station.project.folder) || isWithin(station.project.folder, folder)) {
    throw new UserError('The watched folder and the project cannot lie one inside the other.');
  }
  change(station, { watchedFolder: folder });
};

export const stopWatching: Handler<'stopWatching'> = (station) => change(station, { watchedFolder: null });
