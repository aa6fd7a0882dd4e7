import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readFileBytes } from '#exchange/dicom/part10.ts';
import { dimse } from '#exchange/pacs/dimse.ts';
import { listen } from '#exchange/pacs/listen.ts';
import { UserError } from '#shared/user-error.ts';
import { hasDicomTools, runTool } from '#test/support/dicom-tools.ts';
import { eventually, freePort, LOOPBACK } from '#test/support/orthanc.ts';
import { scratch } from '#test/support/scratch.ts';
import { dataSetOf, MAMMOGRAM_CLASS, tinyImage } from './fixtures.ts';

async function startListener(keep = async () => {}) {
  const port = await freePort();
  const [received, refusals] = [[] as Buffer[], [] as string[]];
  const peer = { name: 'Room 1', aeTitle: 'ROOM1', host: 'localhost', port: 104, tls: false };
  const stop = await listen({ host: LOOPBACK, port, tls: false }, [peer], null, {
    aeTitle: 'PECLINE',
    keep: ({ parts }) => (received.push(Buffer.concat(parts)), keep()),
    onRefusal: (text) => refusals.push(text),
  });
  onTestFinished(stop);
  const call = (tool: string, options: string[], ...files: string[]) =>
    runTool(tool, ['-v', '-aet', 'ROOM1', '-aec', 'PECLINE', ...options, LOOPBACK, String(port), ...files]);
  return { port, received, refusals, call };
}

function saved(bytes: Uint8Array) {
  const path = join(scratch(), 'image.dcm');
  writeFileSync(path, bytes);
  return path;
}

describe.skipIf(!hasDicomTools)('from dcmtk', () => {
  test('images arrive byte for byte, compressed or large, with their private elements', async () => {
    const { received, call } = await startListener();
    const large = saved(
      tinyImage(1, { Rows: 3000, Columns: 2000, PixelData: new Uint16Array(6e6).fill(7).buffer }),
    );
    const compressed = saved(tinyImage(2));
    execFileSync('dcmodify', ['-nb', '-i', '(0019,0010)=GEMS_SENO_02', large]);
    execFileSync('dcmcjpeg', [compressed, compressed]);
    expect((await call('storescu', ['--propose-lossless'], large, compressed)).code).toBe(0);
    expect(received[0].includes('GEMS_SENO_02')).toBe(true);
    expect(dataSetOf(received[0]).equals(dataSetOf(readFileSync(large)))).toBe(true);
    expect(dataSetOf(received[1])).toEqual(dataSetOf(readFileSync(compressed)));
    expect(readFileBytes(received[1], 'header').TransferSyntaxUID).toBe('1.2.840.10008.1.2.4.70');
  });

  test('a sender that offers lossy compression first is asked for the lossless image', async () => {
    const { received, call } = await startListener();
    await call('storescu', ['--propose-jpeg12', '--combine'], saved(tinyImage(1)));
    expect(dataSetOf(received[0])).toEqual(dataSetOf(tinyImage(1)));
  });

  test('a store is not acknowledged until the image is kept', async () => {
    const kept = Promise.withResolvers<void>();
    const { received, call } = await startListener(() => kept.promise);
    const store = call('storescu', [], saved(tinyImage(1)));
    await eventually(() => expect(received).toHaveLength(1));
    const echo = call('echoscu', []).then(({ code }) => `a later echo ended with ${code}`);
    expect(await Promise.race([store, echo])).toBe('a later echo ended with 0');
    kept.resolve();
    expect((await store).output).toContain('Store Response (Success)');
  });

  test.each([
    [new UserError('It is in colour.'), 'CannotUnderstand'],
    [new Error('ENOSPC: no space left on device'), 'OutOfResources'],
  ])('an image that cannot be kept (%s) is answered with %s', async (error, status) => {
    const { refusals, call } = await startListener(() => Promise.reject(error));
    expect((await call('storescu', [], saved(tinyImage(1)))).output).toContain(status);
    expect(refusals).toEqual([`Refused an object from Room 1. ${error.message}`]);
  });

  test.each([
    ['-aet', 'Calling AE Title Not Recognized'],
    ['-aec', 'Called AE Title Not Recognized'],
  ])('an unknown title (%s) is rejected', async (option, reason) => {
    const { received, call } = await startListener();
    expect((await call('storescu', [option, 'OTHER'], saved(tinyImage(1)))).output).toContain(reason);
    expect(received).toEqual([]);
  });

  test('bytes that are not DICOM, or a PDU with no end, close that connection alone', async () => {
    const { port, call } = await startListener();
    const endless = Buffer.concat([Buffer.of(1, 0, 0x7f, 0xff, 0xff, 0xff), Buffer.alloc(9 * 2 ** 20)]);
    for (const bytes of [Buffer.from('GET / HTTP/1.1\r\n\r\n'), Buffer.of(4, 0, 0, 0, 0, 2, 9, 9), endless]) {
      const socket = connect(port, LOOPBACK).on('error', () => {});
      socket.resume().write(bytes);
      await new Promise((closed) => socket.once('close', closed));
    }
    expect((await call('echoscu', [])).code).toBe(0);
  });
});

test('an address with no named peer is dropped unread', async () => {
  const { port, refusals } = await startListener();
  await once(connect({ port, host: LOOPBACK, localAddress: '127.0.0.2' }).resume(), 'close');
  expect(refusals).toEqual(['Refused 127.0.0.2, where no named peer is.']);
});

test('a sender that stores without waiting to be accepted is not heard', async () => {
  const { port, received } = await startListener();
  const socket = connect(port, LOOPBACK);
  const sender = new dimse.Scp(socket);
  const asked = new dimse.association.Association('STRANGER', 'PECLINE');
  const request = new dimse.requests.CStoreRequest(
    new dimse.Dataset({ SOPClassUID: MAMMOGRAM_CLASS, SOPInstanceUID: '1.2' }),
  );
  const context = asked.getPresentationContext(asked.addPresentationContextFromRequest(request));
  socket.cork();
  sender.sendAssociationRequest(asked);
  context.setResult(dimse.constants.PresentationContextResult.Accept, '1.2.840.10008.1.2');
  sender.sendRequests(request);
  socket.uncork();
  await new Promise((closed) => socket.once('close', closed));
  expect(received).toEqual([]);
});

test('a port that is taken is named', async () => {
  const { port } = await startListener();
  const receiver = { aeTitle: 'PECLINE', keep: async () => {}, onRefusal: () => {} };
  await expect(listen({ host: LOOPBACK, port, tls: false }, [], null, receiver)).rejects.toThrow(
    `listening on port ${port}`,
  );
});
