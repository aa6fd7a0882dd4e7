import type { Client, requests, responses } from 'dcmjs-dimse';
import type { Peer } from '#shared/contract/pacs.ts';
import { UserError } from '#shared/user-error.ts';
import { type Credentials, dimse, mutualTls } from './dimse.ts';

/** A peer, and who we are to it. */
export interface Link {
  peer: Peer;
  ownAeTitle: string;
  credentials: Credentials | null;
  /** Aborts the association. */
  signal?: AbortSignal;
}

const SILENCE_MS = 30_000;
const { Status, RejectReason, RejectSource } = dimse.constants;
/** Pending too, though the library takes it for a last response (PS3.4 Table C.4-1). */
const PENDING_WITH_WARNING = 0xff01;

export function onResponse<Response extends responses.Response>(
  request: requests.Request,
  listener: (response: Response, isLast: boolean) => void,
): void {
  request.on('response', (response: Response) => {
    if (response.getStatus() === PENDING_WITH_WARNING) response.setStatus(Status.Pending);
    listener(response, response.getStatus() !== Status.Pending);
  });
}

/** Makes a client's requests on one association. Rejects, in a user's words, unless each of them had its turn. */
export function associate(
  { peer, ownAeTitle, credentials, signal }: Link,
  client: Client,
  lastRequest: requests.Request,
  silenceMs = SILENCE_MS,
): Promise<void> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    let isFinished = false;
    let problem: string | undefined;
    const abort = (): void => client.abort();
    lastRequest.on('done', () => (isFinished = true));
    client.on('networkError', (error: Error) => (problem ??= explainNetworkError(error.message)));
    client.on('associationRejected', (rejection: Rejection) => {
      problem ??= explainRejection(rejection, peer, ownAeTitle);
    });
    client.on('closed', () => {
      signal?.removeEventListener('abort', abort);
      if (isFinished) resolve();
      else reject(new UserError(`${peer.name} (${peer.host}:${peer.port}) ${problem ?? BROKE_OFF}.`));
    });
    client.send(peer.host, peer.port, ownAeTitle, peer.aeTitle, {
      connectTimeout: silenceMs,
      associationTimeout: SILENCE_MS,
      pduTimeout: silenceMs,
      ...(credentials && { securityOptions: mutualTls(credentials) }),
    });
    signal?.addEventListener('abort', abort);
  });
}

const BROKE_OFF =
  'closed the connection before it had answered. Check that it is up, knows this workstation, and agrees on TLS';

function explainNetworkError(message: string): string {
  if (/ECONNREFUSED/.test(message)) return 'is not listening. Check its host and port';
  if (/ENOTFOUND|EAI_AGAIN|UNREACH/.test(message)) return 'cannot be reached. Check its host and the network';
  if (/timeout/i.test(message)) return 'did not answer in time';
  if (/certificate|altnames|SSL|TLS/i.test(message)) {
    return `did not agree on TLS (${message.replace(/^.*Connection error: /, '').trim()})`;
  }
  return /Unknown PDU/.test(message) ? 'does not speak DICOM on that port' : BROKE_OFF;
}

interface Rejection {
  source: number;
  reason: number;
}

function explainRejection({ source, reason }: Rejection, peer: Peer, ownAeTitle: string): string {
  if (source !== RejectSource.ServiceUser) return 'is too busy, or refused the connection';
  if (reason === RejectReason.CalledAeNotRecognized) return `does not answer to the AE title ${peer.aeTitle}`;
  return `refused the connection. Its administrator must add this workstation as ${ownAeTitle}`;
}

/** One request on an association of its own. Resolves with its last response. */
export async function ask<Response extends responses.Response>(
  link: Link,
  request: requests.Request,
  {
    onPending,
    silenceMs,
  }: { onPending?: (response: Response, cancel: () => void) => void; silenceMs?: number } = {},
): Promise<Response> {
  const client = new dimse.Client();
  let last: Response | undefined;
  onResponse<Response>(request, (response, isLast) => {
    if (isLast) last = response;
    else onPending?.(response, () => client.cancel(request as requests.CFindRequest));
  });
  client.addRequest(request);
  await associate(link, client, request, silenceMs);
  if (!last) throw new UserError(`${link.peer.name} does not offer that service to ${link.ownAeTitle}.`);
  return last;
}
