import { backUp, restore } from '#project/backup.ts';
import type { Handler } from '../handler.ts';
import { openProject } from '../projects/open-project.ts';
import { checkDestination, checkOutside } from './outside-project.ts';

export const backUpProject: Handler<'backUpProject'> = ({ project, reader, tasks }, _, [path]) =>
  tasks.run('backup', async ({ progressOrStop }) => {
    checkDestination(project, path);
    const report = await backUp(project, path, progressOrStop);
    project.audit.record('backed-up', reader.id, report);
    return report;
  });

export const restoreProject: Handler<'restoreProject'> = async (station, _, [path, folder]) => {
  if (station.hasProject) for (const each of [path, folder]) checkOutside(station.project, each);
  await station.tasks.run('restore', ({ progressOrStop }) => restore(path, folder, progressOrStop));
  const summary = await openProject(station, undefined, [folder]);
  station.project.audit.record('restored', summary.reader.id);
  return summary;
};
