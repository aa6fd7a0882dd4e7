import { Argument, type Command, Option } from 'commander';
import type { Backend } from '#shared/contract/engine.ts';
import { type PaperName, PAPERS } from '#workstation/experiments/papers.ts';
import { backendOption, positiveNumber, wholeNumber } from '../options.ts';
import { reportFailure, withProgress } from '../report.ts';

interface ExperimentOptions {
  out: string;
  test?: string[];
  seeds: number;
  minutes: number;
  steps?: number;
  only?: string[];
  skip?: string[];
  backend?: Backend;
}

async function experiment(
  paper: PaperName,
  folders: string[],
  { minutes, steps, only, skip = [], ...options }: ExperimentOptions,
  command: Command,
): Promise<void> {
  const rows = Object.keys(PAPERS[paper].rows);
  if ([...(only ?? []), ...skip].some((method) => !rows.includes(method)))
    command.error(`error: --only and --skip take any of: ${rows.join(', ')}`);
  const methods = rows.filter((method) => (only ?? rows).includes(method) && !skip.includes(method));
  if (methods.length === 0) command.error('error: no row is left to run');
  const budget = steps ? { steps } : { minutes };

  const { runExperiment } = await import('#workstation/experiments/run-experiment.ts');
  const table = await withProgress('experiment', (show) =>
    runExperiment(
      { paper, folders, methods, budget, ...options },
      {
        onRead: (done, total) => show(done, total, 'images read'),
        onFailure: reportFailure,
        onTraining: (run, done) => show(Math.floor(100 * done), 100, run),
      },
    ),
  );
  process.stdout.write(table);
}

export function addExperimentCommand(program: Command): void {
  program
    .command('experiment')
    .description('train and score every system that a paper compares; run it again to resume')
    .addArgument(new Argument('<paper>', 'whose table').choices(Object.keys(PAPERS)))
    .argument('<data...>', 'folders with images/ and masks/')
    .requiredOption('--out <folder>', 'where to keep the runs, table.md and samples.png')
    .option('--test <data...>', 'test on these folders (default: a fifth of the patients)')
    .option('--seeds <n>', 'how many runs of each row', wholeNumber(1, 100), 1)
    .option('--minutes <n>', 'train each run for this long', positiveNumber, 5)
    .addOption(
      new Option('--steps <n>', 'train each run for this many steps')
        .argParser(wholeNumber(1, 1e8))
        .conflicts('minutes'),
    )
    .option('--only <method...>', 'run just these rows')
    .option(
      '--skip <method...>',
      'leave out rows, such as cssn where the readers are not the same people throughout',
    )
    .addOption(backendOption())
    .action(experiment);
}
