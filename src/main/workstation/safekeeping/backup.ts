import { backUp, restore } from '#project/backup.ts';
import type { Handler } from '../handler.ts';
import { openProject } from '../projects/open-project.ts';
import { checkOutside } from './outside-project.ts';

export const backUpProject: Handler<'backUpProject'> = ({ project, reader, tasks }, _, [path]) =>
  tasks.run('backup', async ({ progress }) => {
    checkOutside(project, path);
    const report = await backUp(project, path, progress);
    project.audit.record('backed-up', reader.id, report);
    return report;
  });

export const restoreProject: Handler<'restoreProject'> = async (station, _, [path, folder]) => {
  await station.tasks.run('restore', ({ progress }) => restore(path, folder, progress));
  const summary = await openProject(station, undefined, [folder]);
  station.project.audit.record('restored', summary.reader.id);
  return summary;
};
