import { availableParallelism } from 'node:os';
import { OutputFolder } from '#exchange/data-set/output-folder.ts';
import {
  type ExportFormat,
  type ExportOptions,
  type ExportReport,
  isDicomFormat,
} from '#shared/contract/export.ts';
import { isUserError } from '#shared/user-error.ts';
import type { Handler } from '../handler.ts';
import { inLanes } from '../in-lanes.ts';
import { checkOutside } from '../safekeeping/outside-project.ts';
import type { Task } from '../tasks.ts';
import { subjectsIn } from './identity.ts';
import { Skip } from './markings.ts';
import { type ExportJob, type Writer } from './writer.ts';

/** Each format loads only its own libraries. */
async function writerFor(job: ExportJob, format: ExportFormat): Promise<Writer> {
  if (isDicomFormat(format)) return (await import('./write-dicom.ts')).dicomWriter(job, format);
  if (format === 'csv') return (await import('./write-measures.ts')).measuresWriter(job);
  const { masksWriter, cocoWriter, muscleRemovedWriter } = await import('./write-pictures.ts');
  return { masks: masksWriter, coco: cocoWriter, 'muscle-removed': muscleRemovedWriter }[format](job);
}

async function exportAll(
  job: Omit<ExportJob, 'warn'>,
  { format, predictions }: ExportOptions,
  task: Task,
): Promise<ExportReport> {
  const { project } = job;
  const subjectOf = subjectsIn(project, job.identified);
  const ids = project.cases.ids(predictions ? 'all' : 'signed');
  const report: ExportReport = {
    folder: job.out.path,
    images: 0,
    predictions: 0,
    skipped: [],
    failed: [],
    warnings: [],
    cancelled: false,
  };
  const warn: ExportJob['warn'] = ({ labels }, cause) =>
    report.warnings.push({ path: labels.image.name, cause });
  const writer = await writerFor({ ...job, warn }, format);
  let done = 0;

  await inLanes(ids, availableParallelism() + 1, task.signal, async (id) => {
    const subject = subjectOf(project.labels.of(id));
    const { image, reads } = subject.labels;
    try {
      await writer.add(subject);
      report.images++;
      if (reads.length === 0) report.predictions++;
    } catch (error) {
      if (error instanceof Skip) report.skipped.push({ path: image.name, cause: error.message });
      else if (isUserError(error)) report.failed.push({ path: image.name, cause: error.message });
      else throw error;
    }
    task.progress(++done, ids.length);
  });
  await writer.finish?.();
  return { ...report, cancelled: done < ids.length };
}

/** Reads the project as it stood when the export began, while readers go on signing. */
export const exportResults: Handler<'exportResults'> = (station, options, [folder]) => {
  // An export holds every reader's outline, which a blind read keeps from the others.
  const reader = station.readerAs('lead', 'export');
  checkOutside(station.project, folder);
  const identified = options.identified || isDicomFormat(options.format);
  return station.tasks.run('export', async (task) => {
    // What is there may be a de-identified set, and whatever is put inside it would leave the site with it.
    const nestedName = options.mayNest && !identified ? `pecline-${options.format}-` : undefined;
    const out = await OutputFolder.create(folder, nestedName);
    const report = await station.project.withSnapshot((project) =>
      exportAll({ project, decoder: () => station.decoder, out, identified }, options, task),
    );
    const { images, predictions } = report;
    station.project.audit.record('exported', reader.id, {
      format: options.format,
      identified,
      images,
      predictions,
    });
    return report;
  });
};

export const cancelExport: Handler<'cancelExport'> = (station) => station.tasks.cancel('export');
