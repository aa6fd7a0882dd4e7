import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { LOOPBACK } from '#test/support/orthanc.ts';

/** Passes connections on to a port, but calls `kill` in place of passing on the byte at `fatalByte`, once. */
export async function fatalRelay(toPort: number, fatalByte: number, kill: () => Promise<void>) {
  const { promise: killed, resolve } = Promise.withResolvers<void>();
  let passed = 0;
  const relay = createServer((near) => {
    const far = connect(toPort, LOOPBACK);
    let isCut = false;
    far.on('close', () => near.destroy()).on('error', () => {});
    near.on('close', () => far.destroy()).on('error', () => {});
    far.pipe(near);
    near.on('data', (chunk) => {
      if (passed < fatalByte && (passed += chunk.length) >= fatalByte) {
        isCut = true;
        void kill().then(resolve);
      }
      if (!isCut) far.write(chunk);
    });
  }).listen(0, LOOPBACK);
  onTestFinished(() => void relay.close());
  await once(relay, 'listening');
  return { port: (relay.address() as AddressInfo).port, killed };
}
