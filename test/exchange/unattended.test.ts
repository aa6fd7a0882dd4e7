import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readFileBytes } from '#exchange/dicom/part10.ts';
import { dataFolder, listed, picture, problemsOf, put, reading, stationOn } from '#test/project/fixtures.ts';
import { cliPath, pecline } from '#test/support/cli.ts';
import { hasDicomTools, runTool } from '#test/support/dicom-tools.ts';
import { eventually, freePort, hasOrthanc, LOOPBACK, startOrthanc } from '#test/support/orthanc.ts';
import { scratch } from '#test/support/scratch.ts';
import { saveSettings } from '#workstation/pacs/settings.ts';
import { WatchedFolder } from '#workstation/pacs/watched-folder.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { dataSetOf } from './fixtures.ts';
import { fatalRelay } from './relay.ts';
import { filesIn, mammogram, projectWith } from './site.ts';

const archiveAt = (port: number) => [
  'Archive',
  '--ae-title',
  'ARCHIVE',
  '--host',
  LOOPBACK,
  '--port',
  `${port}`,
];
const namesIn = async (station: Workstation) => (await listed(station)).map(({ name }) => name);
const problemsTold = async (station: Workstation) =>
  (await station.call('pacsState')).activity.filter(({ isProblem }) => isProblem);

test('a watched folder gives up each image once it is whole, once, and is left as it is', async () => {
  const { station, folder } = await projectWith({}, { unattended: true });
  const watched = scratch();
  const slow = mammogram(2, { PatientID: 'other' });
  put(join(watched, 'study', 'IM1'), mammogram(1));
  put(join(watched, 'notes.txt'), 'not an image');
  put(join(watched, 'slow.dcm'), slow.subarray(0, 5000));
  await expect(station.call('watchFolder', undefined, [join(folder, '..')])).rejects.toThrow(
    /inside the other/,
  );
  await station.call('watchFolder', undefined, [watched]);
  await eventually(async () =>
    expect(await problemsTold(station)).toMatchObject([{ file: expect.stringContaining('slow.dcm') }]),
  );
  expect(await namesIn(station)).toEqual(['IM1']);

  await station.call('purgePatient', { imageId: (await listed(station))[0].id, reason: 'wrong-import' });
  await station.close();
  appendFileSync(join(watched, 'slow.dcm'), slow.subarray(5000));
  const reopened = await stationOn(folder, { unattended: true });
  await eventually(async () =>
    expect((await reopened.call('pacsState')).activity).toMatchObject([
      { text: 'Imported 1 image from the watched folder.' },
    ]),
  );
  expect(await namesIn(reopened)).toEqual(['slow.dcm']);
  expect(filesIn(watched)).toEqual(['notes.txt', 'slow.dcm', 'study/IM1']);

  rmSync(watched, { recursive: true });
  await eventually(async () =>
    expect(await problemsTold(reopened)).toMatchObject([{ text: expect.stringContaining('cannot be read') }]),
  );
});

test('a watched file is tried again if the share dropped out, but a bad one not for ever', async () => {
  const { station } = await projectWith({});
  const [share, elsewhere] = [join(scratch(), 'share'), join(scratch(), 'elsewhere')];
  put(join(share, 'IM1'), mammogram(1));
  put(join(share, 'cut.dcm'), mammogram(2).subarray(0, 5000));
  const watched = new WatchedFolder(station, share);
  await watched.look();
  const files = await watched.look();
  renameSync(share, elsewhere);
  await watched.take(files);
  renameSync(elsewhere, share);
  expect((await watched.look()).size).toBe(0);

  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const offered = [];
  for (let hour = 0; hour < 4; hour++) {
    vi.setSystemTime(Date.now() + 3_600_000);
    const due = await watched.look();
    offered.push(due.size);
    await watched.take(due);
  }
  expect([offered, await namesIn(station)]).toEqual([[2, 1, 1, 0], ['IM1']]);
});

test('watched images wait for their manifest to be mended, and their masks become no labels', async () => {
  const { station } = await projectWith({}, { unattended: true });
  const watched = dataFolder(1, { '': 40 });
  const manifest = readFileSync(join(watched, 'manifest.csv'));
  put(join(watched, 'manifest.csv'), 'name,patient');
  await station.call('watchFolder', undefined, [watched]);
  await eventually(async () => expect(await problemsTold(station)).toHaveLength(1));
  expect(await namesIn(station)).toEqual([]);
  put(join(watched, 'manifest.csv'), manifest);
  await eventually(async () => expect(await namesIn(station)).toEqual(['case-0.pgm']));
  expect(station.project.labels.of((await listed(station))[0].id)).toMatchObject({
    image: { facts: { patientId: 'Müller-0' } },
    reads: [],
  });
});

test('what is logged of a refused file quotes neither its name nor its manifest', async () => {
  const { station } = await projectWith({}, { unattended: true });
  const watched = dataFolder(1);
  put(join(watched, 'manifest.csv'), 'file,laterality\ncase-0.pgm,Zebedee');
  for (const name of ['images/Zebedee.pgm', 'images/Zebedee.png', 'masks/Zebedee.pgm'])
    put(join(watched, name), picture(name));
  await station.call('watchFolder', undefined, [watched]);
  await eventually(async () => expect(await problemsTold(station)).toHaveLength(2));
  const problems = await problemsTold(station);
  expect(problems.map(({ file }) => file).join()).toMatch(/has laterality "Zebedee".*would share a mask/);
  expect(problems.map(({ text }) => text).join()).not.toContain('Zebedee');
});

test.skipIf(!hasDicomTools)(
  'the listener takes what it can read, and not an image that the project has in other bytes',
  async () => {
    const { station, sources } = await projectWith({ 'a.dcm': mammogram(1) }, { unattended: true });
    const port = await freePort();
    const store = (file: string) =>
      runTool('storescu', [
        '-v',
        '--propose-lossless',
        '-aet',
        'ROOM1',
        '-aec',
        'PECLINE',
        LOOPBACK,
        String(port),
        file,
      ]);
    const listener = { host: LOOPBACK, port };
    await expect(station.call('configurePacs', { listener })).rejects.toThrow(/add one first/);
    await station.call('configurePacs', {
      listener,
      peers: [{ name: 'Room 1', aeTitle: 'ROOM1', host: LOOPBACK, port: 104 }],
    });
    await eventually(async () => expect((await station.call('pacsState')).listening).toBe(true));

    const compressed = join(scratch(), 'a.dcm');
    execFileSync('dcmcjpeg', [join(sources, 'a.dcm'), compressed]);
    expect((await store(compressed)).output).toContain('(Success)');
    expect(await namesIn(station)).toEqual(['a.dcm']);
    expect((await store(put(compressed, mammogram(1, { PatientID: 'corrected' })))).output).toContain(
      '(Success)',
    );
    expect((await store(put(compressed, mammogram(3, { Rows: 5000 })))).output).toContain('CannotUnderstand');
    expect(await namesIn(station)).toHaveLength(2);

    station.project.database.execute('PRAGMA query_only = ON');
    expect((await store(put(compressed, mammogram(4)))).output).toContain('OutOfResources');
    station.project.database.execute('PRAGMA query_only = OFF');
    expect((await store(compressed)).output).toContain('(Success)');

    await station.call('configurePacs', { listener: null });
    await eventually(async () => expect((await store(compressed)).output).toContain('Connection refused'));
  },
);

test.skipIf(!hasOrthanc)(
  'when Orthanc is killed in the middle of a retrieval, no part of an image is kept, and asking again ends it',
  async () => {
    const port = await freePort();
    const images = [1, 2, 3].map((number) => mammogram(number));
    const relay = await fatalRelay(port, 1.5 * images[0].length, () => orthanc.kill());
    const orthanc = await startOrthanc(relay.port);
    for (const image of images) await orthanc.upload(image);
    const { station } = await projectWith({});
    await station.call('configurePacs', { peers: [orthanc.peer], listener: { host: LOOPBACK, port } });
    const [{ studyUid }] = (await station.call('findStudies', { peer: 'Archive', query: {} })).studies;
    const retrieve = () => station.call('retrieveStudy', { peer: 'Archive', studyUid });

    await expect(retrieve()).rejects.toThrow(/closed the connection/);
    await relay.killed;
    expect(await namesIn(station)).toHaveLength(1);
    await orthanc.start();
    expect(await retrieve()).toMatchObject({ received: 3, problems: [] });
    expect(await namesIn(station)).toHaveLength(3);
    expect(await problemsOf(station)).toEqual([]);
  },
);

test('a command that changes one setting keeps TLS and the address', async () => {
  const { station, folder } = await projectWith({});
  const listener = { host: LOOPBACK, port: 2762, tls: true };
  const peers = [{ name: 'Archive', aeTitle: 'ARCHIVE', ...listener }];
  const tlsFiles = { certificate: 'own.pem', key: 'own.key', authority: 'authority.pem' };
  saveSettings(station.project, { listener, peers, tlsFiles }, station.reader.id);
  const after = async (command: string, ...args: string[]) => {
    await pecline(['pacs', command, folder, ...args]);
    return (await station.call('pacsState')).settings;
  };

  expect(await after('listen', '--ae-title', 'ROOM2')).toMatchObject({ aeTitle: 'ROOM2', listener });
  const moved = await after('add-peer', ...archiveAt(2763));
  expect(moved.peers).toEqual([{ ...peers[0], port: 2763 }]);
  expect((await after('listen', '--no-tls')).listener).toEqual({ ...listener, tls: false });
});

describe.skipIf(!hasOrthanc)('from the command line', () => {
  async function site() {
    const port = await freePort();
    const orthanc = await startOrthanc(port);
    const { station, folder } = await projectWith({});
    const pacs = (command: string, ...args: string[]) => pecline(['pacs', command, folder, ...args]);
    await pacs('add-peer', ...archiveAt(orthanc.peer.port));
    await pacs('listen', '--host', LOOPBACK, '--port', String(port));
    return { orthanc, station, folder, pacs };
  }

  test('a study is found and retrieved, and its label goes back once the archive is up', async () => {
    const { orthanc, station, pacs } = await site();
    await orthanc.upload(mammogram(1, { PatientName: 'Zebedee^Quintina' }));
    const { studies } = JSON.parse((await pacs('find', 'Archive', '--patient-name', 'Zebedee')).stdout);
    expect(await pacs('retrieve', 'Archive', '1.2.404', studies[0].studyUid)).toMatchObject({
      code: 1,
      stdout: '{"received":1}\n',
      stderr: expect.stringContaining('1.2.404: Archive has no such study'),
    });
    await station.call('sign', { imageId: (await listed(station))[0].id, reading: reading(40) });

    await orthanc.kill();
    expect(await pacs('send', 'Archive', '--format', 'seg', 'sr')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is not listening'),
    });
    await orthanc.start();
    expect(await pacs('retry')).toMatchObject({ code: 0, stdout: '{"sent":2,"waiting":0,"failed":0}\n' });
    expect(await orthanc.json('/studies?expand')).toMatchObject([{ Series: { length: 3 } }]);
  });

  test('pacs serve segments what arrives and answers by rule; killed, it has lost nothing that it acknowledged', async () => {
    const { orthanc, station, folder, pacs } = await site();
    await pacs('rule', 'Archive', '--predictions');
    const server = spawn(process.execPath, [cliPath, 'pacs', 'serve', folder]);
    onTestFinished(() => void server.kill());
    let log = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
    const push = async (image: Uint8Array) =>
      orthanc.json('/modalities/pecline/store', [await orthanc.upload(image)]);
    await eventually(() => expect(log).toContain('Listening'));

    await push(mammogram(1, { PatientName: 'Zebedee^Quintina', PatientID: 'MRN90210773' }));
    await eventually(() => expect(log).toContain('Sent 1 object'));
    const [result] = await orthanc.instances({ Modality: 'PR' });
    expect(readFileBytes(await orthanc.download(result), 'header').ContentLabel).toBe('PECTORAL_MODEL');

    const last = mammogram(2, {
      AcquisitionContextSequence: undefined,
      ViewCodeSequence: undefined,
      AnatomicRegionSequence: undefined,
    });
    await push(last);
    server.kill('SIGKILL');
    await once(server, 'exit');
    const kept = (await listed(station)).map(({ id }) =>
      dataSetOf(readFileSync(station.project.objects.pathOf(id))),
    );
    expect(kept.filter((bytes) => bytes.equals(dataSetOf(last)))).toHaveLength(1);
    expect(await problemsOf(station)).toEqual([]);
    expect(log).not.toMatch(/Zebedee|MRN9|2\.25\./);
  });
});
