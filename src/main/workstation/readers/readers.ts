import type { Handler } from '../handler.ts';
import { announceProject } from '../projects/open-project.ts';

/** Anyone may become anyone: this is attribution, and access control is the operating system's. */
export const switchReader: Handler<'switchReader'> = (station, { readerId }) => {
  const { readers, settings } = station.project;
  station.reader = readers.get(readerId);
  settings.set('readerId', readerId);
  return announceProject(station);
};

export const saveReader: Handler<'saveReader'> = (station, changes) => {
  const lead = station.readerAs('lead', 'add or change readers');
  const reader = station.project.readers.save(changes, lead.id);
  announceProject(station);
  return reader;
};
