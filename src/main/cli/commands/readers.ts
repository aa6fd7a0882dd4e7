import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_READS, type Protocol, type Role, ROLES } from '#shared/contract/reader.ts';
import { UserError } from '#shared/user-error.ts';
import { positiveNumber, readerOption, wholeNumber } from '../options.ts';
import { printJson } from '../report.ts';
import { type ProjectOptions, withProject } from '../station.ts';

function share(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1.');
}

async function readers(
  folder: string,
  name: string | undefined,
  { role, rename, reader }: ProjectOptions & { role?: Role; rename?: string },
  command: Command,
): Promise<void> {
  if (name === undefined && (role || rename)) command.error('error: name the reader to change');
  await withProject('', folder, { reader }, async (station) => {
    const { readers: team } = station.project;
    if (name !== undefined) {
      const known = team.named(name);
      if (rename && !known) throw new UserError(`This project has no reader named ${name}.`);
      const changes = { name: rename ?? known?.name ?? name, role: role ?? known?.role ?? 'annotator' };
      await station.call('saveReader', { id: known?.id, ...changes });
    }
    printJson(team.all());
  });
}

async function protocol(
  folder: string,
  { reader, ...changes }: ProjectOptions & Partial<Protocol>,
): Promise<void> {
  await withProject('', folder, { reader }, async (station) => {
    if (Object.keys(changes).length > 0) await station.call('setProtocol', changes);
    printJson(station.project.settings.protocol);
  });
}

async function history(folder: string, image: string, options: ProjectOptions): Promise<void> {
  const { findImage } = await import('#workstation/worklist/find.ts');
  printJson(
    await withProject('', folder, options, (station) =>
      station.call('history', { imageId: findImage(station, image) }),
    ),
  );
}

async function agreement(folder: string): Promise<void> {
  printJson(await withProject('', folder, {}, (station) => station.call('agreement')));
}

export function addReaderCommands(program: Command): void {
  program
    .command('readers <project> [name]')
    .description(
      'list the readers, or add or change one; names are attribution, and access control is the operating system’s',
    )
    .addOption(new Option('--role <role>', 'annotator, for a new reader').choices(ROLES))
    .option('--rename <name>', 'their new name')
    .addOption(readerOption())
    .action(readers);
  program
    .command('protocol <project>')
    .description('print or change how images are read')
    .option('--reads-per-image <n>', 'independent reads that each image needs', wholeNumber(1, MAX_READS))
    .option('--blind', 'hide other readers’ outlines until one has signed')
    .option('--no-blind', 'show them')
    .option('--hide-model', 'hide the model’s outline until one has signed')
    .option('--no-hide-model', 'show it')
    .option('--min-dice <dice>', 'reads that overlap less go to adjudication', share)
    .option('--max-distance-mm <mm>', 'so do reads that lie further apart', positiveNumber)
    .addOption(readerOption())
    .action(protocol);
  program
    .command('history <project> <image>')
    .description('print an image’s revisions, newest first; name it by its file or its id')
    .addOption(readerOption())
    .action(history);
  program
    .command('agreement <project>')
    .description('print how readers agree with each other and with the model, and their time for a case')
    .action(agreement);
}
