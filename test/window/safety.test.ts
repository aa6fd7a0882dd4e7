/// <reference lib="dom" />
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { appRoot } from '#platform/app-paths.ts';
import { electronPath } from '#platform/electron-runtime.ts';
import { calls } from '#shared/contract/calls.ts';
import { scratch } from '#test/support/scratch.ts';
import { type AppWindow, openWindow, PATIENTLY } from '#test/support/window.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';
import { drop, press, untilOutlined, untilSaid } from './screen.ts';

// One window goes through these in order. On Linux, strace sees each socket call of all its processes.
const isTraced = process.platform === 'linux';
let window: AppWindow;
let [files, trace, log, address] = ['', '', '', ''];

/** The only host that anything here is pointed at. */
let connections = 0;
const server = createServer((_request, response) => response.end()).on('connection', () => connections++);
const port = () => (server.address() as AddressInfo).port;

function tracedElectron() {
  const script = join(scratch(), 'traced');
  const strace = `strace -f -qq --seccomp-bpf -e trace=connect,sendto,sendmmsg,bind -e signal=none -o '${trace}'`;
  // A setuid sandbox helper cannot be traced.
  writeFileSync(script, `#!/bin/sh\nexec ${strace} '${electronPath()}' --no-sandbox "$@"\n`, { mode: 0o755 });
  return script;
}

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  [files, trace, address] = [scratch(), join(scratch(), 'trace'), `http://127.0.0.1:${port()}/`];
  await writePhantoms(files, 2);
  writeFileSync(join(files, 'SYNTHETIC-0009.dcm'), '');
  window = await openWindow({ executable: isTraced ? tracedElectron() : undefined });
  const { stdout, stderr } = window.app.process();
  for (const stream of [stdout, stderr]) stream!.on('data', (chunk) => (log += chunk));

  await untilSaid(window, 'Open a folder of mammograms');
  await drop(window, [files]);
  await untilOutlined(window, 2);
  await window.page.locator('[data-layer=band]').waitFor();
  await press(window, 'c', 'x', 'q', 'z', 'Space', 'Enter', 'Enter');
  await untilSaid(window, '1 signed');
  for (const tab of await window.page.getByRole('navigation').getByRole('button').all()) await tab.click();
});
afterAll(() => void server.close());

test('the page is sandboxed and isolated, and has nothing but the bridge', async () => {
  const preferences = await window.app.evaluate(({ webContents }) =>
    (
      webContents.getAllWebContents()[0] as never as { getLastWebPreferences(): object }
    ).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  const found = await window.page.evaluate(() => ({
    node: ['require', 'process', 'Buffer'].filter((name) => name in globalThis),
    bridge: Object.keys(globalThis['pecline']),
  }));
  expect(found).toEqual({ node: [], bridge: ['call', 'onEvent'] });
  expect(window.errors).toEqual([]);
});

test('the page can load nothing from outside, and run no script but its own', async () => {
  const file = pathToFileURL(join(files, 'SYNTHETIC-0009.dcm')).href;
  const outcomes = await window.page.evaluate(
    async (urls) => {
      const script = Object.assign(document.createElement('script'), { text: 'document.title = "injected"' });
      document.body.append(script);
      const tries = urls.flatMap((src) => [fetch(src), Object.assign(new Image(), { src }).decode()]);
      return (await Promise.allSettled(tries)).map(({ status }) => status);
    },
    [address, file],
  );
  expect(new Set(outcomes)).toEqual(new Set(['rejected']));
  expect(await window.page.title()).not.toBe('injected');
  expect(connections).toBe(0);
});

test('the page can neither open a window nor navigate', async () => {
  const { app, page } = window;
  const watch = await app.evaluateHandle(({ webContents }) => ({
    wasPrevented: new Promise((resolve) =>
      webContents
        .getAllWebContents()[0]
        .once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    ),
  }));
  expect(await page.evaluate((url) => open(url), address)).toBeNull();
  await page.evaluate((url) => location.assign(url), address);
  expect(await watch.evaluate(({ wasPrevented }) => wasPrevented)).toBe(true);
  expect(app.windows().map((each) => each.url())).toEqual(['pecline://app/index.html']);
  expect(connections).toBe(0);
});

test('main refuses a call that is not in the contract, or whose payload does not fit it', async () => {
  for (const name of ['readFile', 'constructor', '__proto__'])
    await expect(window.call(name as never)).rejects.toThrow('There is no such call.');
  await expect(window.call('pixels', { imageId: '../project.db' })).rejects.toThrow(/refused/);
  await expect(window.call('worklist', { limit: 1e9 })).rejects.toThrow(/refused/);
  await expect(window.call('openProject', [files] as never)).rejects.toThrow(/refused/);
});

test('no call takes a path, and a drop that the page makes up is ignored', async () => {
  const schemas = Object.values(calls).map(({ args }) => z.toJSONSchema(args, { unrepresentable: 'any' }));
  expect(JSON.stringify(schemas)).toContain('"imageId":');
  expect(JSON.stringify(schemas)).not.toMatch(/"\w*(path|folder|file)s?":\{/i);

  // A real file, as if the page had got hold of one.
  await window.page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('input'), { type: 'file', id: 'chosen' })),
  );
  const session = await window.page.context().newCDPSession(window.page);
  const { result } = await session.send('Runtime.evaluate', { expression: 'chosen' });
  await session.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [trace] });
  const wasTaken = await window.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(document.querySelector<HTMLInputElement>('#chosen')!.files![0]);
    return !dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  });
  expect(wasTaken).toBe(false);
});

test('main answers no other page, even one with the same bridge', async () => {
  const outcome = await window.app.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL('pecline://app/index.html');
      return other.webContents.executeJavaScript('pecline.call("project")').finally(() => other.destroy());
    },
    join(appRoot, 'out/preload/preload.cjs'),
  );
  expect(outcome).toEqual({ error: 'Only the Pecline window may call.' });
});

test('a fault is told to the reader, and only its place is logged', async () => {
  await window.app.evaluate(() => void setTimeout(() => Promise.reject(new RangeError('SYNTHETIC-0001'))));
  await expect.poll(() => log, PATIENTLY).toMatch(/RangeError\n {4}at /);
  await expect
    .poll(() => window.page.evaluate(() => document.body.innerText), PATIENTLY)
    .toMatch(/SYNTHETIC-0001$/);
  expect(log).not.toContain('SYNTHETIC');
});

test.skipIf(process.platform === 'win32')('the project is private to its user', async () => {
  const { folder } = (await window.call('project'))!;
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  expect(paths.length).toBeGreaterThan(3);
  expect([folder, ...paths].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test.runIf(isTraced)('no process has reached for the network from launch to quit', async () => {
  // The one connection that this test makes itself shows that the trace would catch another.
  await window.app.evaluate((_, url) => fetch(url).then(() => {}), address);
  await window.close();
  const lines = readFileSync(trace, 'utf8').match(/^.*AF_INET.*$/gm) ?? [];
  const { bound = [], reached } = Object.groupBy(lines, (line) =>
    line.includes('bind(') ? 'bound' : 'reached',
  );
  expect(reached).toEqual([expect.stringContaining(`htons(${port()})`)]);
  // Node's and Chromium's debugging ports, by which this test drives it.
  expect(bound).toEqual(Array(2).fill(expect.stringMatching(/htons\(0\).*127\.0\.0\.1/)));
});

test('no patient’s name is left outside the project', async () => {
  await window.close();
  const entries = readdirSync(join(window.home, 'settings'), { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  expect(paths.length).toBeGreaterThan(3);
  const holdsName = (path: string) =>
    (['utf8', 'utf16le'] as const).some((encoding) => readFileSync(path).includes('SYNTHETIC-', 0, encoding));
  expect(paths.filter(holdsName)).toEqual([]);
  expect(log).not.toContain('SYNTHETIC');
});
