import { type Command, Option } from 'commander';
import type { PurgeReason } from '#shared/contract/project.ts';
import { MAX_PAGE_ROWS, type WorklistQuery, worklistSortSchema } from '#shared/contract/worklist.ts';
import { counted } from '#shared/counted.ts';
import { UserError } from '#shared/user-error.ts';
import { filterOption, readerOption, searchOption } from '../options.ts';
import { printJson, reportFailure, reportNote } from '../report.ts';
import { type ProjectOptions, withProject, withStation } from '../station.ts';

async function importImages(folder: string, paths: string[], { reader }: ProjectOptions): Promise<void> {
  const { added, duplicates, labels, withoutPatient, refused, notes } = await withProject(
    'Importing',
    folder,
    { create: true, reader },
    (station) => station.call('importImages', undefined, paths),
  );
  for (const { path, cause } of refused) reportFailure(path, cause);
  for (const { path, cause } of notes) reportNote(path, cause);
  if (added + duplicates + labels + refused.length === 0) console.error('No images were found.');
  if (withoutPatient > 0) {
    console.error(
      `${counted(withoutPatient, 'image names', 'images name')} no patient, so one person’s images may fall in both training and test.`,
    );
  }
  printJson({ added, duplicates, labels, withoutPatient, refused: refused.length });
}

async function status(folder: string): Promise<void> {
  const counts = await withProject('', folder, {}, (station) => station.call('worklistCounts'));
  printJson({
    images: counts.all,
    signed: counts.signed,
    needingReads: counts['needs-reads'],
    disputed: counts.disputed,
    flagged: counts.flagged,
  });
}

async function worklist(folder: string, { reader, ...query }: ProjectOptions & WorklistQuery): Promise<void> {
  await withProject('', folder, { reader }, async (station) => {
    for (let offset = 0, total = 1; offset < total; offset += MAX_PAGE_ROWS) {
      const page = await station.call('worklist', { ...query, offset, limit: MAX_PAGE_ROWS });
      page.rows.forEach((row) => printJson(row));
      total = page.total;
    }
  });
}

async function verify(folder: string): Promise<void> {
  const report = await withProject('Verifying', folder, {}, (station) => station.call('verifyProject'));
  for (const problem of report.problems) reportFailure(folder, problem);
  printJson({ ...report, problems: report.problems.length });
}

async function backUp(folder: string, file: string, options: ProjectOptions): Promise<void> {
  const report = await withProject('Backing up', folder, options, (station) =>
    station.call('backUpProject', undefined, [file]),
  );
  if (report.damaged > 0)
    reportFailure(
      folder,
      'The backup was made, but source files are damaged or missing. Run pecline verify.',
    );
  printJson(report);
}

async function restore(file: string, folder: string): Promise<void> {
  await withStation('Restoring', (station) => station.call('restoreProject', undefined, [file, folder]));
  await status(folder);
}

async function exportAudit(folder: string, file: string): Promise<void> {
  printJson(await withProject('', folder, {}, (station) => station.call('exportAudit', undefined, [file])));
}

async function purge(
  folder: string,
  patient: string,
  { reason, yes, reader }: ProjectOptions & { reason: PurgeReason; yes?: boolean },
): Promise<void> {
  const { findPatient } = await import('#workstation/worklist/find.ts');
  await withProject('', folder, { reader }, async (station) => {
    const imageId = findPatient(station, patient);
    if (yes) return printJson(await station.call('purgePatient', { imageId, reason }));
    const { images, revisions } = await station.call('purgeScope', { imageId });
    throw new UserError(
      `This would remove ${counted(images, 'image')} and ${counted(revisions, 'label')} for good. Add --yes to do it.`,
    );
  });
}

export function addProjectCommands(program: Command): void {
  program
    .command('import <project> <paths...>')
    .description('create or extend a project; a DATA folder’s masks become signed labels')
    .addOption(readerOption())
    .action(importImages);
  program.command('status <project>').description('count a project’s images and labels').action(status);
  program
    .command('worklist <project>')
    .description('print the worklist, one image a line')
    .addOption(filterOption('all'))
    .addOption(searchOption())
    .addOption(
      new Option('--sort <order>', 'what comes first').choices(worklistSortSchema.options).default('doubt'),
    )
    .addOption(readerOption())
    .action(worklist);
  program
    .command('verify <project>')
    .description('check the store, the audit trail and the source files')
    .action(verify);
  program
    .command('backup <project> <file>')
    .description('copy a whole project into one file, even while it is in use')
    .addOption(readerOption())
    .action(backUp);
  program
    .command('restore <file> <project>')
    .description('unpack a backup into a new folder')
    .action(restore);
  program
    .command('audit <project> <file>')
    .description('write the audit trail as lines of JSON')
    .action(exportAudit);
  program
    .command('purge <project> <patient>')
    .description('remove a patient’s images and labels; name the patient by id, or by one of their files')
    .addOption(
      new Option('--reason <reason>', 'a patient who withdrew cannot be imported again')
        .choices(['wrong-import', 'consent-withdrawn'] satisfies PurgeReason[])
        .makeOptionMandatory(),
    )
    .option('--yes', 'do it, rather than say what it would remove')
    .addOption(readerOption())
    .action(purge);
}
