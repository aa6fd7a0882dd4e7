import { type Command, Option } from 'commander';
import type { Backend } from '#shared/contract/engine.ts';
import { methodsFor, type Task, TASKS } from '#workstation/models/methods.ts';
import { backendOption, modelOption, positiveNumber, wholeNumber } from '../options.ts';
import { printJson, reportFailure, withProgress } from '../report.ts';

interface ModelOptions {
  model?: string;
  backend?: Backend;
}

interface TrainOptions {
  out: string;
  method: string;
  task: Task;
  seed: number;
  minutes?: number;
  steps?: number;
  backend?: Backend;
}

/** Node's own start, and the launcher's before it, come before this process's clock begins. */
const LAUNCH_MS = 300;

async function train(
  folders: string[],
  { minutes, ...options }: TrainOptions,
  command: Command,
): Promise<void> {
  const methods = methodsFor(options.task);
  if (!methods.includes(options.method)) {
    command.error(`error: --task ${options.task} needs --method with one of: ${methods.join(', ')}`);
  }
  const deadline = minutes && performance.timeOrigin - LAUNCH_MS + minutes * 60_000;
  const { trainFromFolders } = await import('#workstation/models/train-from-folders.ts');
  const result = await withProgress('train', (show) =>
    trainFromFolders(
      { folders, deadline, ...options },
      {
        onRead: (done, total) => show(done, total, 'images read'),
        onFailure: reportFailure,
        onStep: ({ done, loss }) => show(Math.floor(100 * done), 100, `loss ${loss.toFixed(3)}`),
      },
    ),
  );
  printJson(result);
}

async function evaluate(folder: string, { model, backend }: ModelOptions): Promise<void> {
  const { evaluate: run } = await import('#workstation/models/evaluate.ts');
  const options = { modelPath: model, backend };
  printJson(
    await withProgress('evaluate', (onRead) => run(folder, options, { onRead, onFailure: reportFailure })),
  );
}

async function doctor({ model, backend }: ModelOptions): Promise<void> {
  const { examineEngine } = await import('#workstation/models/doctor.ts');
  printJson(await examineEngine({ modelPath: model, backend }));
}

export function addModelCommands(program: Command): void {
  program
    .command('train')
    .description('train a model from scratch')
    .argument('<data...>', 'folders with images/ and masks/')
    .requiredOption('--out <file>', 'where to save the model')
    .addOption(new Option('--method <name>', 'what to train').choices(methodsFor()).default('boundary'))
    .addOption(new Option('--task <name>', 'what the masks show').choices(TASKS).default('pectoral'))
    .option('--minutes <n>', 'end within this time', positiveNumber)
    .addOption(
      new Option('--steps <n>', 'take this many steps, which makes a run repeatable')
        .argParser(wholeNumber(1, 1e8))
        .conflicts('minutes'),
    )
    .option(
      '--seed <n>',
      'seeds the weights, the batches and the held-out patients',
      wholeNumber(0, 2 ** 32),
      0,
    )
    .addOption(backendOption())
    .action(train);

  program
    .command('evaluate')
    .description("score a model against a folder's masks")
    .argument('<data>', 'a folder with images/ and masks/')
    .addOption(modelOption())
    .addOption(backendOption())
    .action(evaluate);

  program
    .command('doctor')
    .description('tell which backend runs the model, and why')
    .addOption(modelOption())
    .addOption(backendOption())
    .action(doctor);
}
