import { mergeBundleFile } from '#project/bundle/merge.ts';
import type { Handler } from '../handler.ts';
import { announceProject } from '../projects/open-project.ts';
import { checkOutside } from '../safekeeping/outside-project.ts';

export const mergeBundle: Handler<'mergeBundle'> = (station, _, [path]) =>
  station.tasks.run('merge', async ({ progressOrStop }) => {
    checkOutside(station.project, path);
    const report = await mergeBundleFile(station.project, path, station.reader.id, progressOrStop);
    announceProject(station);
    station.predictions.wake();
    return report;
  });
