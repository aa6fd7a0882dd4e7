import type { Command } from 'commander';
import type { WorklistFilter } from '#shared/contract/worklist.ts';
import { isUserError } from '#shared/user-error.ts';
import { filterOption, readerOption, searchOption, wholeNumber } from '../options.ts';
import { printJson, reportFailure } from '../report.ts';
import { type ProjectOptions, withProject } from '../station.ts';

const MAX_COUNT = 1e9;

interface BatchOptions extends ProjectOptions {
  filter: WorklistFilter;
  search?: string;
  skip?: number;
  count?: number;
}

async function handOut(
  folder: string,
  file: string,
  { filter, search, skip, count, reader }: BatchOptions,
): Promise<void> {
  // Unlike doubt, this order does not shift between one batch and the next.
  const query = { filter, search, sort: 'imported', offset: skip, limit: count } as const;
  printJson(
    await withProject('Bundling', folder, { reader }, (station) =>
      station.call('handOutBatch', query, [file]),
    ),
  );
}

async function returnLabels(folder: string, file: string, options: ProjectOptions): Promise<void> {
  printJson(
    await withProject('Bundling', folder, options, (station) =>
      station.call('returnLabels', undefined, [file]),
    ),
  );
}

async function merge(folder: string, files: string[], { reader }: ProjectOptions): Promise<void> {
  await withProject('Merging', folder, { create: true, reader }, async (station) => {
    for (const file of files) {
      try {
        printJson({ bundle: file, ...(await station.call('mergeBundle', undefined, [file])) });
      } catch (error) {
        if (!isUserError(error)) throw error;
        reportFailure(file, error.message);
      }
    }
  });
}

export function addBundleCommands(program: Command): void {
  program
    .command('hand-out <project> <file>')
    .description('bundle a batch of images for another workstation to read')
    .addOption(filterOption('needs-reads'))
    .addOption(searchOption())
    .option('--skip <n>', 'leave out the first n, in the order of import', wholeNumber(0, MAX_COUNT))
    .option('--count <n>', 'take at most n', wholeNumber(1, MAX_COUNT))
    .addOption(readerOption())
    .action(handOut);
  program
    .command('return <project> <file>')
    .description('bundle every label and the audit trail, without the images')
    .addOption(readerOption())
    .action(returnLabels);
  program
    .command('merge <project> <files...>')
    .description('merge bundles into a project, creating it if need be')
    .addOption(readerOption())
    .action(merge);
}
