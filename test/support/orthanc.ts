import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { scratch } from './scratch.ts';

const program = process.env.PECLINE_ORTHANC ?? '/usr/sbin/Orthanc';
export const hasOrthanc = existsSync(program);
if (!hasOrthanc) console.warn('Skipping the PACS tests: install Orthanc, or set PECLINE_ORTHANC.');

export const LOOPBACK = '127.0.0.1';

const running = new Set<ChildProcess>();
afterAll(() => Promise.all([...running].map(kill)));

async function kill(child: ChildProcess) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** Starts a server that ends with the test file. */
export function startServer(command: string, args: string[]) {
  const child = spawn(command, args, { stdio: 'ignore' });
  running.add(child);
  child.once('exit', () => running.delete(child));
  return child;
}

export async function freePort() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 120_000, interval: 100 });

/** A real PACS that talks only to PECLINE at `workstationPort` on loopback. */
export async function startOrthanc(workstationPort: number, settings: object = {}) {
  const folder = scratch();
  const [port, httpPort] = [await freePort(), await freePort()];
  const config = {
    StorageDirectory: folder,
    IndexDirectory: folder,
    Plugins: [],
    HttpPort: httpPort,
    RemoteAccessAllowed: false,
    DicomAet: 'ARCHIVE',
    DicomPort: port,
    DicomCheckCalledAet: true,
    DicomCheckModalityHost: true,
    DicomAlwaysAllowEcho: false,
    DicomAlwaysAllowStore: false,
    DefaultEncoding: 'Utf8',
    DicomModalities: {
      pecline: {
        AET: 'PECLINE',
        Host: LOOPBACK,
        Port: workstationPort,
        UseDicomTls: 'DicomTlsEnabled' in settings,
      },
    },
    ...settings,
  };
  writeFileSync(join(folder, 'orthanc.json'), JSON.stringify(config));

  async function request(path: string, body?: Uint8Array | object) {
    const payload = body instanceof Uint8Array ? body : JSON.stringify(body);
    const response = await fetch(
      `http://${LOOPBACK}:${httpPort}${path}`,
      body && { method: 'POST', body: payload },
    );
    if (!response.ok) throw new Error(`Orthanc answered ${response.status} to ${path}`);
    return response;
  }
  const json = async (path: string, body?: Uint8Array | object) =>
    JSON.parse(await (await request(path, body)).text());
  let child: ChildProcess;
  async function start() {
    child = startServer(program, [join(folder, 'orthanc.json')]);
    await eventually(() => request('/system'));
  }
  await start();
  return {
    peer: { name: 'Archive', aeTitle: 'ARCHIVE', host: LOOPBACK, port, tls: 'DicomTlsEnabled' in settings },
    start,
    kill: () => kill(child),
    json,
    upload: async (bytes: Uint8Array): Promise<string> => (await json('/instances', bytes)).ID,
    instances: (query: object = {}): Promise<string[]> =>
      json('/tools/find', { Level: 'Instance', Query: query }),
    download: async (id: string) => Buffer.from(await (await request(`/instances/${id}/file`)).arrayBuffer()),
  };
}
