import { writeBatch, writeReturn } from '#project/bundle/write.ts';
import { UserError } from '#shared/user-error.ts';
import type { Handler } from '../handler.ts';
import { checkDestination } from '../safekeeping/outside-project.ts';

export const handOutBatch: Handler<'handOutBatch'> = (station, query, [path]) =>
  station.tasks.run('bundle', async ({ progressOrStop }) => {
    const { project } = station;
    const lead = station.readerAs('lead', 'hand out a batch');
    checkDestination(project, path);
    const report = await project.withSnapshot(async (snapshot) => {
      const { ids } = snapshot.worklist.page(lead.id, query);
      if (ids.length === 0) throw new UserError('No image matches, so there is nothing to hand out.');
      return { images: ids.length, labels: await writeBatch(snapshot, ids, path, progressOrStop) };
    });
    project.audit.record('batch-handed-out', lead.id, report);
    return report;
  });

export const returnLabels: Handler<'returnLabels'> = ({ project, reader, tasks }, _, [path]) =>
  tasks.run('bundle', async ({ progressOrStop }) => {
    checkDestination(project, path);
    const labels = await project.withSnapshot((snapshot) => writeReturn(snapshot, path, progressOrStop));
    project.audit.record('labels-returned', reader.id, { labels });
    return { labels };
  });
