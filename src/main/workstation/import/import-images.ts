import type { Project } from '#project/project.ts';
import type { ImportReport } from '#shared/contract/project.ts';
import type { Reader } from '#shared/contract/reader.ts';
import type { Handler } from '../handler.ts';
import { inLanes } from '../in-lanes.ts';
import type { Task } from '../tasks.ts';
import type { Workstation } from '../workstation.ts';
import { addImportedLabel } from './imported-label.ts';
import { type Plan, planImport } from './plan.ts';
import { type Prepared, Preparer } from './prepare.ts';

/** Images that are ready within this time share a write, and so a flush of the disk. */
const COMMIT_MS = 200;
/** For each decoding thread: while one file decodes, the next is read, hashed and flushed. */
const LANES_PER_THREAD = 2;

function commit(project: Project, reader: Reader, batch: Prepared[], report: ImportReport): void {
  project.database.write(() => {
    const welcome = batch.filter(({ image, path, thumbnail }) => {
      const wasPurgedMeanwhile = !thumbnail && !project.images.has(image.id);
      if (!wasPurgedMeanwhile && !project.purges.hasWithdrawn(image)) return true;
      report.refused.push({
        path,
        cause: 'This patient was purged from the project, and cannot be imported again.',
      });
      return false;
    });
    project.objects.keep(welcome.flatMap(({ files }) => files));
    for (const { image, thumbnail, labels } of welcome) {
      if (thumbnail && !project.images.has(image.id)) {
        project.addImage(image, reader.id);
        project.images.saveThumbnail(image.id, thumbnail);
        report.added++;
        if (image.patientKey === image.id) report.withoutPatient++;
      } else {
        report.duplicates++;
      }
      for (const label of labels) report.labels += Number(addImportedLabel(project, reader, label));
    }
  });
}

async function importInto(
  station: Workstation,
  makePlan: () => Promise<Plan>,
  folder: string,
  task: Task,
): Promise<ImportReport> {
  const { project, reader, decoder } = station;
  task.progress(0, 0);
  const { plan, segmentations, refused } = await makePlan();
  const report = { added: 0, duplicates: 0, labels: 0, withoutPatient: 0, refused, cancelled: false };
  const preparer = new Preparer(project, decoder, folder, refused);
  const ready: Prepared[] = [];
  let [done, committedAt] = [0, 0];

  const commitReady = (): void => {
    const batch = ready.splice(0);
    commit(project, reader, batch, report);
    committedAt = performance.now();
    for (const { image, thumbnail, labels } of batch)
      if (thumbnail || labels.length > 0) station.changed(image.id);
    station.predictions.wake();
  };
  await inLanes(plan, LANES_PER_THREAD * decoder.threads, task.signal, async (planned) => {
    const prepared = await preparer.prepare(planned);
    if (prepared) ready.push(prepared);
    if (performance.now() - committedAt > COMMIT_MS) commitReady();
    task.progress(++done, plan.length);
  });
  commitReady();
  report.cancelled = done < plan.length;
  if (segmentations.length > 0) {
    const { importSegmentations } = await import('./import-segmentations.ts');
    await importSegmentations(station, segmentations, report, task.signal);
  }
  refused.sort((a, b) => a.path.localeCompare(b.path));
  return report;
}

/** Everything that the report counts is on disk when it returns. */
export function importPlanned(station: Workstation, makePlan: () => Promise<Plan>): Promise<ImportReport> {
  return station.tasks.run('import', (task) =>
    station.project.scratch.withFolder((folder) => importInto(station, makePlan, folder, task)),
  );
}

export const importImages: Handler<'importImages'> = (station, _, paths) =>
  importPlanned(station, () => planImport(paths, station.project.folder));

export const cancelImport: Handler<'cancelImport'> = (station) => station.tasks.cancel('import');
