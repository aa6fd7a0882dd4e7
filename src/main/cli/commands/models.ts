import { type Command, Option } from 'commander';
import type { Backend } from '#shared/contract/engine.ts';
import { type Latent, latentOf, methodsFor, type Task, TASKS } from '#workstation/models/methods.ts';
import { backendOption, modelOption, positiveNumber, wholeNumber } from '../options.ts';
import { printJson, reportFailure, withProgress } from '../report.ts';

interface ModelOptions {
  model?: string;
  backend?: Backend;
}

interface TrainOptions {
  out: string;
  method?: string;
  task: Task;
  seed: number;
  minutes?: number;
  steps?: number;
  dimensions?: number;
  components?: number;
  addTo?: string;
  backend?: Backend;
}

const [MOST_DIMENSIONS, MOST_SAMPLES] = [16, 256];

/** Node's own start, and the launcher's before it, come before this process's clock begins. */
const LAUNCH_MS = 300;

/** Refuses options that do not go together. */
function recipeOf(
  { task, method = methodsFor(task)[0], dimensions, components, addTo }: TrainOptions,
  command: Command,
): { method: string; latent?: Latent } {
  const refuse = (message: string): never => command.error(`error: ${message}`);
  if (!methodsFor(task).includes(method)) {
    refuse(`--task ${task} needs --method with one of: ${methodsFor(task).join(', ')}`);
  }
  if (addTo !== undefined && (task !== 'pectoral' || method !== 'pep')) {
    refuse('--add-to needs --method pep and --task pectoral');
  }
  if (!dimensions && !components) return { method };

  const usual = latentOf(task, method) ?? refuse(`--method ${method} has no latent space to size`);
  const size = dimensions ?? usual.dimensions;
  const keepsAll = usual.components === usual.dimensions;
  const kept = components ?? (keepsAll ? size : Math.min(size, usual.components));
  if (kept > size) refuse(`--components cannot be more than the ${size} dimensions`);
  return { method, latent: { ...usual, dimensions: size, components: kept } };
}

async function train(
  folders: string[],
  { minutes, ...options }: TrainOptions,
  command: Command,
): Promise<void> {
  const recipe = recipeOf(options, command);
  const deadline = minutes && performance.timeOrigin - LAUNCH_MS + minutes * 60_000;
  const { trainFromFolders } = await import('#workstation/models/train-from-folders.ts');
  const result = await withProgress('train', (show) =>
    trainFromFolders(
      { folders, deadline, ...options, ...recipe },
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

async function sample(
  paths: string[],
  { model, ...options }: ModelOptions & { out: string; count: number },
): Promise<void> {
  const { sampleFiles } = await import('#workstation/models/sample-files.ts');
  const job = { paths, modelPath: model, ...options };
  const images = await withProgress('sample', (onRead) =>
    sampleFiles(job, { onRead, onFailure: reportFailure }),
  );
  if (!process.exitCode && images === 0) console.error('No images were found.');
  printJson({ images, masks: images * options.count });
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
    .addOption(
      new Option('--method <name>', 'what to train (default: boundary, or pep for masks)').choices([
        ...new Set(TASKS.flatMap(methodsFor)),
      ]),
    )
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
    .option('--dimensions <n>', 'D, the size of the latent space', wholeNumber(1, MOST_DIMENSIONS))
    .option(
      '--components <n>',
      'k, how many of its principal directions are kept',
      wholeNumber(1, MOST_DIMENSIONS),
    )
    .option('--add-to <file>', 'keep this model’s boundary, and train only its alternatives')
    .addOption(backendOption())
    .action(train);

  program
    .command('sample')
    .description('write masks that readers might draw, as <stem>.<i>.png')
    .argument('<paths...>', 'images, and folders of them')
    .requiredOption('--out <folder>', 'where to write them')
    .option('--count <n>', 'how many for each image', wholeNumber(1, MOST_SAMPLES), 16)
    .addOption(modelOption())
    .addOption(backendOption())
    .action(sample);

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
