import { type Command, Option } from 'commander';
import type { CallArgs } from '#shared/contract/calls.ts';
import { DICOM_FORMATS, type DicomFormat } from '#shared/contract/export.ts';
import {
  aeTitleSchema,
  DEFAULT_PORT,
  hostSchema,
  type Listener,
  type PacsSettings,
  type Peer,
  type Rule,
} from '#shared/contract/pacs.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { parsedBy, readerOption, wholeNumber } from '../options.ts';
import { printJson } from '../report.ts';
import { withProject } from '../station.ts';

const parsePort = wholeNumber(1, 65_535);
const FIRST_LISTENER = { host: '0.0.0.0', port: DEFAULT_PORT };

export interface RuleOptions {
  format: DicomFormat[];
  predictions?: boolean;
}

export function ruleOf(peer: string, { format, predictions }: RuleOptions): Rule {
  return { peer, formats: format, results: predictions ? 'unsigned' : 'signed' };
}

export function withRuleOptions(command: Command): Command {
  return command
    .addOption(new Option('--format <formats...>', 'what to send').choices(DICOM_FORMATS).default(['gsps']))
    .option('--predictions', 'the predictions for images that nobody has signed, rather than final labels');
}

/** Adds a command whose first argument is a project. Its job gets the other arguments, then the options. */
export function projectCommand<Args extends unknown[]>(
  parent: Command,
  usage: string,
  description: string,
  job: (station: Workstation, ...args: Args) => Promise<unknown>,
): Command {
  const command = parent.command(usage).description(description).addOption(readerOption());
  return command.action(async (folder: string, ...args: Args) => {
    await withProject('', folder, command.opts(), (station) => job(station, ...args));
  });
}

async function configure(
  station: Workstation,
  change: (now: PacsSettings) => CallArgs<'configurePacs'>,
): Promise<void> {
  await station.call('configurePacs', change((await station.call('pacsState')).settings));
}

async function status(station: Workstation): Promise<void> {
  const { settings, paused, queue } = await station.call('pacsState');
  const { unsent, ...counts } = queue;
  printJson({
    ...settings,
    paused,
    ...counts,
    errors: [...new Set(unsent.flatMap(({ error }) => error ?? []))],
  });
}

function addPeer(station: Workstation, name: string, options: Omit<Peer, 'name'>): Promise<void> {
  return configure(station, ({ peers }) => ({
    peers: [
      ...peers.filter((peer) => peer.name !== name),
      { ...peers.find((peer) => peer.name === name), ...options, name },
    ],
  }));
}

async function removePeer(station: Workstation, name: string): Promise<void> {
  const { peerNamed } = await import('#workstation/pacs/settings.ts');
  await configure(station, (settings) => {
    const removed = peerNamed(settings, name);
    return { peers: settings.peers.filter((peer) => peer !== removed) };
  });
}

/** Changes only what is given, so that a new port neither opens other addresses nor drops TLS. */
function listen(
  station: Workstation,
  { aeTitle, off, ...given }: Partial<Listener> & { aeTitle?: string; off?: boolean },
): Promise<void> {
  return configure(station, (now) => ({
    aeTitle: aeTitle ?? now.aeTitle,
    listener: off ? null : { ...FIRST_LISTENER, ...now.listener, ...given },
  }));
}

function setRule(
  station: Workstation,
  peer: string,
  options: RuleOptions & { off?: boolean },
): Promise<void> {
  const rule = ruleOf(peer, options);
  return configure(station, ({ rules }) => {
    const others = rules.filter((each) => each.peer !== peer || each.results !== rule.results);
    return { rules: options.off ? others : [...others, rule] };
  });
}

export function addPacsSettingCommands(pacs: Command): void {
  projectCommand(pacs, 'status <project>', 'print the settings and the queue', status);
  projectCommand(pacs, 'add-peer <project> <name>', 'name an archive or a modality, or change one', addPeer)
    .requiredOption('--ae-title <title>', 'its AE title', parsedBy(aeTitleSchema))
    .requiredOption('--host <host>', 'its name or address', parsedBy(hostSchema))
    .requiredOption('--port <port>', 'its port', parsePort)
    .option('--tls', 'connect to it with TLS')
    .option('--no-tls', 'stop using it');
  projectCommand(pacs, 'remove-peer <project> <name>', 'forget a peer, its rules and its queue', removePeer);
  projectCommand(pacs, 'listen <project>', 'set where images from the peers are received', listen)
    .option('--ae-title <title>', 'this workstation’s AE title, PECLINE at first', parsedBy(aeTitleSchema))
    .option(
      '--host <address>',
      'the address of this machine to listen on, all at first',
      parsedBy(hostSchema),
    )
    .option('--port <port>', `the port, ${DEFAULT_PORT} at first`, parsePort)
    .option('--tls', 'require TLS')
    .option('--no-tls', 'stop requiring it')
    .option('--off', 'receive nothing');
  projectCommand(
    pacs,
    'tls <project> <certificate> <key> <authority>',
    'set the PEM files for TLS',
    (station, certificate: string, key: string, authority: string) =>
      station.call('chooseTlsFiles', undefined, [certificate, key, authority]),
  );
  projectCommand(
    pacs,
    'watch <project> <folder>',
    'set a folder whose images are imported',
    (station, folder: string) => station.call('watchFolder', undefined, [folder]),
  );
  projectCommand(pacs, 'unwatch <project>', 'watch no folder', (station) => station.call('stopWatching'));
  withRuleOptions(
    projectCommand(pacs, 'rule <project> <peer>', 'send each new result from now on', setRule),
  ).option('--off', 'remove the rule');
  projectCommand(
    pacs,
    'confirm <project>',
    'use the settings of a project that was moved or copied',
    (station) => station.call('configurePacs', {}),
  );
}
