import type { ManifestRow } from '#imaging/sources/manifest.ts';
import { describeSource } from '#imaging/sources/source.ts';
import type { Project } from '#project/project.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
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

const KEEPS_ITS_FACTS =
  'This image is in the project already, and keeps the patient, side, view and spacing that it came with. ' +
  'To take the manifest’s, purge it as a wrong import and import it again.';

/** What a DICOM header says stands over a manifest in any case. */
function isAtOdds(row: ManifestRow, facts: ImageFacts): boolean {
  return [
    [row.patient, facts.patientId],
    [row.laterality, facts.laterality],
    [row.view, facts.view],
    [row.mmPerPixel, facts.spacing?.x],
  ].some(([given, kept]) => given && given !== kept && (!kept || facts.format !== 'dicom'));
}

function commit(project: Project, reader: Reader, batch: Prepared[], report: ImportReport): void {
  project.database.write(() => {
    const welcome = batch.filter(({ image, source, thumbnail }) => {
      const wasPurgedMeanwhile = !thumbnail && !project.images.has(image.id);
      if (!wasPurgedMeanwhile && !project.purges.hasWithdrawn(image)) return true;
      report.refused.push({
        path: describeSource(source),
        cause: 'This patient was purged from the project, and cannot be imported again.',
      });
      return false;
    });
    project.objects.keep(welcome.flatMap(({ files }) => files));
    for (const { source, image, thumbnail, labels } of welcome) {
      if (thumbnail && !project.images.has(image.id)) {
        project.addImage(image, reader.id);
        project.images.saveThumbnail(image.id, thumbnail);
        report.added++;
        if (image.patientKey === image.id) report.withoutPatient++;
      } else {
        report.duplicates++;
        if (source.row && isAtOdds(source.row, project.images.get(image.id).facts))
          report.notes.push({ path: describeSource(source), cause: KEEPS_ITS_FACTS });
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
  const { plan, segmentations, refused, notes } = await makePlan();
  const report = { added: 0, duplicates: 0, labels: 0, withoutPatient: 0, refused, notes, cancelled: false };
  const preparer = new Preparer(project, decoder, folder, report);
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
  for (const list of [refused, notes]) list.sort((a, b) => a.path.localeCompare(b.path));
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
