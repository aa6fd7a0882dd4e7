import { setImmediate } from 'node:timers/promises';
import type { Instance } from '#exchange/dicom/part10.ts';
import type { Link } from '#exchange/pacs/association.ts';
import { type Outcome, sendInstances } from '#exchange/pacs/send.ts';
import type { Send } from '#project/sends.ts';
import { counted } from '#shared/counted.ts';
import { isUserError, messageOf, UserError } from '#shared/user-error.ts';
import { dicomObject, type Sources } from '../export/dicom-object.ts';
import { settledResultOf, Skip } from '../export/markings.ts';
import type { Workstation } from '../workstation.ts';

const OBJECTS_PER_ASSOCIATION = 24;

interface Parcel {
  send: Send;
  resultId: string;
  instance: Instance;
}

/**
 * Sends a peer all that is due, and rejects if it cannot be reached. A send is settled only on the peer's answer, so
 * after a crash an object may go twice: under one UID, which a PACS keeps once.
 */
export async function sendDue(station: Workstation, link: Link): Promise<void> {
  const { project, pacs } = station;
  const sources = { project, decoder: () => station.decoder };
  while (!link.signal?.aborted && project.sends.hasDue(link.peer.name)) {
    const packed: Parcel[] = [];
    for (const send of project.sends.due(link.peer.name, OBJECTS_PER_ASSOCIATION))
      packed.push(...(await pack(sources, send)));
    // A patient may have been purged, or the queue emptied, meanwhile.
    const parcels = packed.filter(({ send }) => project.sends.isWanted(send));
    try {
      if (parcels.length > 0) await deliver(station, link, parcels);
      else await setImmediate();
    } finally {
      pacs.announce();
    }
  }
}

async function deliver({ project, pacs }: Workstation, link: Link, parcels: Parcel[]): Promise<void> {
  const { sends, audit, database } = project;
  const peer = link.peer.name;
  const outcomes = new Map<Parcel, Outcome>();
  const instances = parcels.map(({ instance }) => instance);
  const problem = await sendInstances(link, instances, (index, outcome) =>
    outcomes.set(parcels[index], outcome),
  ).then(() => null, messageOf);

  const stored = parcels.filter((parcel) => outcomes.get(parcel)?.stored);
  const inTransit = parcels.find((parcel) => !outcomes.has(parcel));
  database.write(() => {
    for (const [{ send, resultId }, outcome] of outcomes) {
      if (outcome.stored) sends.settle(send, resultId);
      else if (outcome.retry === 'never') sends.fail(send, outcome.cause);
      else sends.postpone(send, outcome.cause);
    }
    if (inTransit && !link.signal?.aborted)
      sends.postponeAll(peer, problem ?? `${peer} did not answer.`, inTransit.send);
    const objects = stored.map(({ send: { imageId, format, results } }) => ({ imageId, format, results }));
    if (objects.length > 0) audit.record('results-sent', null, { peer, objects });
  });
  if (stored.length > 0) pacs.activity.note(`Sent ${counted(stored.length, 'object')} to ${peer}.`);
  for (const outcome of outcomes.values()) if (!outcome.stored) pacs.activity.problem(outcome.cause);
  if (problem) throw new UserError(problem);
}

/** Nothing, when the peer has this result already, or the image no longer has one of the kind that was asked for. */
async function pack(sources: Sources, send: Send): Promise<Parcel[]> {
  const { project } = sources;
  try {
    const labels = project.labels.of(send.imageId);
    const result = settledResultOf(project, labels);
    const isAskedFor = (result.author.kind === 'reader') === (send.results === 'signed');
    if (isAskedFor && result.id !== send.sentId) {
      return [
        {
          send,
          resultId: result.id,
          instance: await dicomObject(sources, send.format, labels.image, result),
        },
      ];
    }
  } catch (error) {
    if (!(error instanceof Skip)) {
      project.sends.fail(
        send,
        isUserError(error) ? error.message : `It could not be made: ${messageOf(error)}`,
      );
      return [];
    }
  }
  project.sends.settle(send, send.sentId);
  return [];
}
