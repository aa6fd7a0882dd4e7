import { once } from 'node:events';
import type { Command } from 'commander';
import { type Activity, daySchema, type StudyQuery } from '#shared/contract/pacs.ts';
import { isUserError, UserError } from '#shared/user-error.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { parsedBy } from '../options.ts';
import { EXIT_FAILED, printJson, reportFailure } from '../report.ts';
import { predictAll, startPredicting } from '../station.ts';
import { projectCommand, ruleOf, type RuleOptions, withRuleOptions } from './pacs-settings.ts';

/** An activity's text names no patient, so this is safe to keep as a log. */
function logActivity(station: Workstation): void {
  station.subscribe((event, payload) => {
    if (event !== 'pacsActivity') return;
    const { at, text } = payload as Activity;
    console.error(`${at} ${text}`);
  });
}

async function echo(station: Workstation, peer: string): Promise<void> {
  await station.call('echoPeer', { peer });
  console.error(`${peer} answered.`);
}

async function find(station: Workstation, peer: string, query: StudyQuery): Promise<void> {
  printJson(await station.call('findStudies', { peer, query }));
}

async function retrieve(station: Workstation, peer: string, studyUids: string[]): Promise<void> {
  logActivity(station);
  let received = 0;
  for (const studyUid of studyUids) {
    const report = await station.call('retrieveStudy', { peer, studyUid }).catch((error: unknown) => {
      if (!isUserError(error)) throw error;
      return { received: 0, problems: [error.message] };
    });
    for (const problem of report.problems) reportFailure(studyUid, problem);
    received += report.received;
  }
  printJson({ received });
}

async function sendQueue(station: Workstation): Promise<void> {
  const { sendQueued } = await import('#workstation/pacs/talk.ts');
  logActivity(station);
  await sendQueued(station);
  const { sent, waiting, failed } = (await station.call('pacsState')).queue;
  if (waiting + failed > 0) {
    console.error(
      'What was not sent stays queued for the window, pecline pacs serve, or pecline pacs retry.',
    );
    process.exitCode = EXIT_FAILED;
  }
  printJson({ sent, waiting, failed });
}

async function send(station: Workstation, peer: string, options: RuleOptions): Promise<void> {
  if (options.predictions) await predictAll(station);
  await station.call('sendResults', ruleOf(peer, options));
  await sendQueue(station);
}

async function retry(station: Workstation): Promise<void> {
  await station.call('retrySends');
  await sendQueue(station);
}

async function serve(station: Workstation): Promise<void> {
  const { settings, paused } = await station.call('pacsState');
  if (paused) throw new UserError('This project was moved or copied. Run pecline pacs confirm first.');
  if (settings.peers.length === 0 && !settings.watchedFolder) {
    throw new UserError('There is nothing to do. Add a peer, or watch a folder, first.');
  }
  logActivity(station);
  await startPredicting(station);
  station.pacs.start();
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
}

export function addPacsCommands(pacs: Command): void {
  projectCommand(pacs, 'echo <project> <peer>', 'check that a peer answers', echo);
  projectCommand(pacs, 'find <project> <peer>', 'print the studies that match; * is a wildcard', find)
    .option('--patient-name <name>', 'its start, as Family^Given')
    .option('--patient-id <id>')
    .option('--accession <number>')
    .option('--modality <modality>', 'such as MG')
    .option('--from <date>', 'the first study date, as 2024-12-31', parsedBy(daySchema))
    .option('--to <date>', 'the last', parsedBy(daySchema));
  projectCommand(pacs, 'retrieve <project> <peer> <studyUids...>', 'import studies from a peer', retrieve);
  withRuleOptions(
    projectCommand(pacs, 'send <project> <peer>', 'queue every final label, and send the queue', send),
  );
  projectCommand(pacs, 'retry <project>', 'send what waits or failed', retry);
  projectCommand(pacs, 'discard <project>', 'empty the queue', (station) => station.call('discardSends'));
  projectCommand(
    pacs,
    'serve <project>',
    'receive, watch, segment and send with no window, until stopped',
    serve,
  );
}
