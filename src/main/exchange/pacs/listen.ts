import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { BlockList, createServer, isIPv6, type Server, type Socket } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import type { Listener, Peer } from '#shared/contract/pacs.ts';
import { UserError } from '#shared/user-error.ts';
import { type Credentials, mutualTls } from './dimse.ts';
import { type Receiver, StorageProvider } from './storage-provider.ts';

const MAX_ASSOCIATIONS = 8;
const HANDSHAKE_MS = 10_000;

/** Takes images from the named peers until the function that it resolves with is called. */
export async function listen(
  { host, port }: Listener,
  peers: Peer[],
  credentials: Credentials | null,
  receiver: Receiver,
): Promise<() => Promise<void>> {
  const sockets = new Set<Socket>();
  let associations = 0;

  // Nothing that a stranger sends is parsed as DICOM: its address decides first.
  async function admit(socket: Socket): Promise<void> {
    socket.on('error', () => socket.destroy());
    const address = socket.remoteAddress;
    const candidates = address ? await peersAt(address, peers) : [];
    if (address && candidates.length === 0) receiver.onRefusal(`Refused ${address}, where no named peer is.`);
    if (socket.destroyed || candidates.length === 0 || associations >= MAX_ASSOCIATIONS) {
      socket.destroy();
      return;
    }
    associations++;
    socket.once('close', () => associations--);
    new StorageProvider(socket.setNoDelay(), candidates, receiver);
  }

  const server: Server = credentials
    ? createTlsServer(
        { ...mutualTls(credentials), handshakeTimeout: HANDSHAKE_MS },
        (socket) => void admit(socket),
      )
    : createServer((socket) => void admit(socket));
  server.on('tlsClientError', (_error, socket: Socket) => {
    receiver.onRefusal('Refused a connection with no TLS, or with a certificate that is not trusted.');
    socket.destroy();
  });
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  await once(server.listen({ host, port }), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRINUSE')
      throw new UserError(`Another program, or another Pecline, is listening on port ${port}.`);
    const why =
      error.code === 'EACCES' ? 'Choose a port above 1023' : "The address must be one of this machine's";
    throw new UserError(`Cannot listen on ${host}:${port}. ${why}.`);
  });
  server.on('error', (error) => receiver.onRefusal(`A connection failed: ${error.message}`));
  return async () => {
    const closed = once(server.close(), 'close');
    for (const socket of sockets) socket.destroy();
    await closed;
  };
}

async function peersAt(address: string, peers: Peer[]): Promise<Peer[]> {
  const familyOf = (ip: string): 'ipv4' | 'ipv6' => (isIPv6(ip) ? 'ipv6' : 'ipv4');
  const isThere = await Promise.all(
    peers.map(async ({ host }) => {
      // A BlockList compares addresses however they are spelled, IPv4 inside IPv6 too.
      const known = new BlockList();
      const found = await lookup(host, { all: true }).catch(() => []);
      for (const each of found) known.addAddress(each.address, familyOf(each.address));
      return known.check(address, familyOf(address));
    }),
  );
  return peers.filter((_, index) => isThere[index]);
}
