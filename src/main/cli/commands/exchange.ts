import { type Command, Option } from 'commander';
import { exportFormatSchema, type ExportOptions } from '#shared/contract/export.ts';
import { readerOption } from '../options.ts';
import { printJson, reportFailure, reportNote } from '../report.ts';
import { predictAll, type ProjectOptions, withProject } from '../station.ts';
import { addPacsCommands } from './pacs.ts';
import { addPacsSettingCommands } from './pacs-settings.ts';

async function exportResults(
  folder: string,
  { out, reader, ...options }: ExportOptions & ProjectOptions & { out: string },
): Promise<void> {
  const { images, predictions, skipped, failed, warnings } = await withProject(
    'Exporting',
    folder,
    { reader },
    async (station) => {
      if (options.predictions) await predictAll(station);
      return station.call('exportResults', options, [out]);
    },
  );
  for (const { path, cause } of skipped) reportNote(path, `skipped. ${cause}`);
  for (const { path, cause } of warnings) reportNote(path, cause);
  for (const { path, cause } of failed) reportFailure(path, cause);
  if (images + skipped.length + failed.length === 0) console.error('The project has no signed labels.');
  printJson({ images, predictions, skipped: skipped.length, failed: failed.length });
}

export function addExchangeCommands(program: Command): void {
  program
    .command('export <project>')
    .description('write signed labels as a de-identified data set, or as DICOM')
    .addOption(
      new Option('--format <format>', 'what to write')
        .choices(exportFormatSchema.options)
        .makeOptionMandatory(),
    )
    .requiredOption('--out <folder>', 'a new or empty folder')
    .option('--predictions', 'add the model’s outline, marked as unsigned, for images that nobody has signed')
    .option('--identified', 'keep a data set’s file names, patient ids, readers’ names and burned-in text')
    .addOption(readerOption())
    .action(exportResults);

  const pacs = program
    .command('pacs')
    .description('exchange images and results with a PACS, or watch a folder');
  addPacsSettingCommands(pacs);
  addPacsCommands(pacs);
}
