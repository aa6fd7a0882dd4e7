import type { Link } from '#exchange/pacs/association.ts';
import { messageOf, UserError } from '#shared/user-error.ts';
import type { Handler } from '../handler.ts';
import type { Workstation } from '../workstation.ts';
import { isPaused, linkTo, peerNamed, settingsOf } from './settings.ts';

// DIMSE is slow to load, and most commands never need it.
const loadQuery = (): Promise<typeof import('#exchange/pacs/query.ts')> => import('#exchange/pacs/query.ts');

function link({ project, pacs }: Workstation, peer: string): Promise<Link> {
  return linkTo(settingsOf(project), peer, pacs.signal);
}

function checkNotPaused({ project }: Workstation): void {
  if (isPaused(project))
    throw new UserError('This project was moved or copied. Confirm its PACS settings first.');
}

export const echoPeer: Handler<'echoPeer'> = async (station, { peer }) =>
  (await loadQuery()).echo(await link(station, peer));

export const findStudies: Handler<'findStudies'> = async (station, { peer, query }) => {
  // People type a surname, and an archive matches the whole of Family^Given.
  const patientName = query.patientName.replace(/^[^*]+$/, '$&*');
  return (await loadQuery()).findStudies(await link(station, peer), { ...query, patientName });
};

export const retrieveStudy: Handler<'retrieveStudy'> = async (station, { peer, studyUid }) => {
  checkNotPaused(station);
  const [{ moveStudy }, { startReceiving }, to] = await Promise.all([
    loadQuery(),
    import('./receive.ts'),
    link(station, peer),
  ]);
  // A command listens only for as long as this takes.
  const stop = (await station.pacs.willListen())
    ? undefined
    : await startReceiving(station, settingsOf(station.project));
  try {
    return await moveStudy(to, studyUid);
  } finally {
    await stop?.();
  }
};

export const sendResults: Handler<'sendResults'> = (station, { imageId, ...rule }) => {
  checkNotPaused(station);
  const { project, pacs } = station;
  peerNamed(settingsOf(project), rule.peer);
  const isRoutine = imageId !== undefined && rule.results === 'signed';
  const reader = isRoutine ? station.reader : station.readerAs('lead', 'send predictions, or every result');
  return project.database.write(() => {
    const objects = project.sends.add(rule, imageId ?? null);
    if (imageId && objects === 0)
      throw new UserError('Only an image that came as DICOM, and has its final label, can be sent.');
    project.audit.record('results-queued', reader.id, { ...rule, imageId, objects });
    pacs.announce();
    return objects;
  });
};

export const retrySends: Handler<'retrySends'> = ({ project, pacs }) => {
  project.sends.retryAll();
  pacs.announce();
};

export const discardSends: Handler<'discardSends'> = (station) => {
  const { project, pacs } = station;
  project.audit.record('sends-discarded', station.readerAs('lead', 'empty the queue').id);
  project.sends.discardUnsent();
  pacs.announce();
};

/** For a command, which has no services running: one try at all that is due. Problems go to the activity log. */
export async function sendQueued(station: Workstation): Promise<void> {
  checkNotPaused(station);
  const { sendDue } = await import('./outbox.ts');
  for (const { name } of settingsOf(station.project).peers) {
    await sendDue(station, await link(station, name)).catch((error: unknown) =>
      station.pacs.activity.problem(messageOf(error)),
    );
  }
}
