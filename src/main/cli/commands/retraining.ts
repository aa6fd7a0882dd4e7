import { type Command, Option } from 'commander';
import {
  type Effort,
  effortSchema,
  type ModelVersion,
  type RetrainingProgress,
} from '#shared/contract/models.ts';
import { UserError } from '#shared/user-error.ts';
import { alreadySeenWords, verdictWords } from '#shared/verdict-words.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { parsedBy, positiveNumber, readerOption, wholeNumber } from '../options.ts';
import { printJson, reportFailure, withProgress } from '../report.ts';
import { type ProjectOptions, withProject } from '../station.ts';

interface RetrainOptions extends ProjectOptions, Effort {
  seed?: number;
  promote: boolean;
  restart?: boolean;
}

function noteOn({ phase, secondsLeft, curves }: RetrainingProgress): string {
  const curve = curves.at(-1);
  const loss = curve?.points.at(-1)?.[1];
  const doing =
    phase === 'training' && loss !== undefined ? `${curve!.name}: loss ${loss.toFixed(2)}` : phase;
  return secondsLeft === null ? doing : `${doing}, ${secondsLeft} s left`;
}

async function retrain(folder: string, { reader, restart, ...options }: RetrainOptions): Promise<void> {
  const outcome = await withProject('', folder, { reader }, async (station) => {
    if (restart) await station.call('cancelRetraining');
    return withProgress('Retraining', (show) => {
      const unsubscribe = station.subscribe((event, payload) => {
        const progress = payload as RetrainingProgress;
        if (event === 'retrainingProgress') show(Math.round(100 * progress.done), 100, noteOn(progress));
      });
      return station.call('retrain', options).finally(unsubscribe);
    });
  });
  const { model, promoted, resumed, skipped } = outcome!;
  for (const { path, cause } of skipped) reportFailure(path, cause);
  const { verdict, alreadySeen } = model.comparison!;
  if (alreadySeen > 0) console.error(alreadySeenWords(alreadySeen));
  console.error(
    `Version ${model.version} was ${promoted ? 'promoted' : 'not promoted'}. ${verdictWords(verdict)}`,
  );
  printJson({ ...model, promoted, resumed });
}

async function versionNamed(station: Workstation, name: string): Promise<ModelVersion> {
  const { versions, currentId } = await station.call('models');
  const wanted = name.toLowerCase() === 'current' ? currentId : name.toLowerCase();
  const found = versions.find(({ id, version }) => [id, `${version}`, `v${version}`].includes(wanted));
  if (!found) throw new UserError(`This project has no model ${name}. List them with pecline models.`);
  return found;
}

async function list(station: Workstation): Promise<object> {
  const { versions, ...promotions } = await station.call('models');
  const brief = versions.map(({ comparison, ...rest }) => ({
    ...rest,
    verdict: comparison?.verdict ?? null,
  }));
  return { ...promotions, versions: brief };
}

async function show(station: Workstation, name: string): Promise<object> {
  const model = await versionNamed(station, name);
  const worse = (await station.call('worseCases', { modelId: model.id })).map((each) => ({
    name: each.name,
    asProposed: each.asProposed,
    currentError: each.current.error,
    candidateError: each.candidate.error,
  }));
  return { ...model, worse, data: await station.call('modelData', { modelId: model.id }) };
}

async function promote(station: Workstation, name: string): Promise<object> {
  await station.call('promoteModel', { modelId: (await versionNamed(station, name)).id });
  return list(station);
}

async function rollBack(station: Workstation): Promise<object> {
  await station.call('rollBackModel');
  return list(station);
}

async function exportModel(station: Workstation, name: string, file: string): Promise<object> {
  const { id } = await versionNamed(station, name);
  return { id, ...(await station.call('exportModel', { modelId: id }, [file])) };
}

export function addRetrainingCommands(program: Command): void {
  program
    .command('retrain <project>')
    .description(
      'fine-tune on the signed labels, and promote the result if it is better; resumes after a crash',
    )
    .option('--minutes <n>', 'about the longest to take (default: 2, and more for a large project)', (text) =>
      parsedBy(effortSchema.shape.minutes)(positiveNumber(text)),
    )
    .addOption(
      new Option('--steps <n>', 'take this many steps instead, which makes a run repeatable')
        .argParser(wholeNumber(1, 1e7))
        .conflicts('minutes'),
    )
    .option('--seed <n>', 'for the order and augmentation of batches', wholeNumber(0, 2 ** 31))
    .option('--no-promote', 'keep the current model even if the new one is better')
    .option('--restart', 'forget an interrupted run')
    .addOption(readerOption())
    .action(retrain);

  const models = program
    .command('models')
    .description(
      'list, promote, roll back and move a project’s models; name one by version, id or “current”',
    );
  const add = (
    usage: string,
    description: string,
    job: (station: Workstation, ...rest: string[]) => Promise<object>,
  ): void => {
    const command = models.command(usage, { isDefault: job === list }).description(description);
    command.addOption(readerOption()).action(async () => {
      const [folder, ...rest] = command.args;
      printJson(await withProject('', folder, command.opts(), (station) => job(station, ...rest)));
    });
  };
  add('list <project>', 'list the versions', list);
  add('show <project> <model>', 'print a version’s comparison, the cases that got worse, and its data', show);
  add('promote <project> <model>', 'make a version the current model', promote);
  add('rollback <project>', 'return to the model that was current before', rollBack);
  add('export <project> <model> <file>', 'write a version as one file with no patient data', exportModel);
  add('import <project> <file>', 'add a model from another site, without promoting it', (station, file) =>
    station.call('importModel', undefined, [file]),
  );
}
