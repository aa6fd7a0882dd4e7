import { Project } from '#project/project.ts';
import type { ProjectSummary } from '#shared/contract/project.ts';
import { basename } from 'node:path';
import type { Handler } from '../handler.ts';
import { lastImageOf } from '../reading/case.ts';
import type { Workstation } from '../workstation.ts';

export { isProject } from '#project/open-database.ts';

export function summaryOf({ project, reader }: Workstation): ProjectSummary {
  return {
    name: basename(project.folder),
    folder: project.folder,
    reader,
    readers: project.readers.all(),
    protocol: project.settings.protocol,
    lastImageId: lastImageOf(project, reader),
  };
}

/** After a change of reader, readers or protocol, any of which changes what may be seen. */
export function announceProject(station: Workstation): ProjectSummary {
  const summary = summaryOf(station);
  station.events.emit('projectChanged', summary);
  station.changed(null);
  return summary;
}

export const project: Handler<'project'> = (station) => (station.hasProject ? summaryOf(station) : null);

export const createProject: Handler<'createProject'> = async (station, _, [folder]) => {
  await station.use(Project.open(folder, { create: true }));
  return summaryOf(station);
};

export const openProject: Handler<'openProject'> = async (station, _, [folder]) => {
  await station.use(Project.open(folder));
  return summaryOf(station);
};

export const closeProject: Handler<'closeProject'> = (station) => station.use(null);
