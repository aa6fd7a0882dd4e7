import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSegmentation } from '#exchange/dicom/read-segmentation.ts';
import { outlineToMask } from '#shared/boundary/mask.ts';
import { addReaders, become, picture, reading, stationOn } from '#test/project/fixtures.ts';
import { eventually, freePort, hasOrthanc, LOOPBACK, startOrthanc } from '#test/support/orthanc.ts';
import { scratch } from '#test/support/scratch.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { fatalRelay } from './relay.ts';
import { dice, mammogram, phantom, projectWith, propose, shifted, TRUTH } from './site.ts';

const signed = reading(0, { outline: TRUTH });
const SEGS = { peer: 'Archive', results: 'signed' as const, formats: ['seg' as const] };
const images = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.dcm`, mammogram(i)]));
const queueOf = async (station: Workstation) => (await station.call('pacsState')).queue;
const untilSent = (station: Workstation, sent: number) =>
  eventually(async () => expect(await queueOf(station)).toMatchObject({ waiting: 0, failed: 0, sent }));

/** A project whose peer is not there, and whose queue therefore only fills. */
async function offlineProject(files: Record<string, Uint8Array>) {
  const site = await projectWith(files);
  const peer = { name: 'Archive', aeTitle: 'ARCHIVE', host: LOOPBACK, port: await freePort() };
  await site.station.call('configurePacs', { peers: [peer] });
  return site;
}

test('a rule queues the labels that become final after it is set, and nothing else', async () => {
  const { station, ids } = await offlineProject({ ...images(4), '4.pgm': picture('4') });
  await station.call('sign', { imageId: ids[0], reading: signed });
  await station.call('configurePacs', { rules: [SEGS] });
  for (const imageId of ids) propose(station, imageId);
  await station.call('requestReads', { imageId: ids[2], reads: 2 });
  for (const index of [1, 2, 4]) await station.call('sign', { imageId: ids[index], reading: reading(40) });
  expect((await queueOf(station)).unsent).toMatchObject([
    { imageName: '1.dcm', format: 'seg', peer: 'Archive' },
  ]);
});

test("a rule for predictions queues an image's first, and not those of each new model", async () => {
  const { station, ids } = await offlineProject(images(2));
  propose(station, ids[0]);
  await station.call('configurePacs', { rules: [{ ...SEGS, results: 'unsigned' }] });
  for (const imageId of ids) propose(station, imageId, 'model-2');
  expect((await queueOf(station)).unsent).toMatchObject([{ imageName: '1.dcm' }]);
});

test("a purge takes a patient's sends with it, and removing a peer its rules and queue", async () => {
  const { station, ids } = await offlineProject({
    'a.dcm': mammogram(1),
    'b.dcm': mammogram(2, { PatientID: 'other' }),
  });
  await station.call('configurePacs', { rules: [SEGS] });
  for (const imageId of ids) await station.call('sign', { imageId, reading: signed });
  await station.call('purgePatient', { imageId: ids[0], reason: 'consent-withdrawn' });
  expect((await queueOf(station)).unsent).toMatchObject([{ imageName: 'b.dcm' }]);
  await station.call('configurePacs', { peers: [] });
  expect(await station.call('pacsState')).toMatchObject({ settings: { rules: [] }, queue: { waiting: 0 } });
});

test('only a lead changes the settings, or sends more than one signed case', async () => {
  const { station, ids } = await offlineProject(images(1));
  await become(station, (await addReaders(station, ['Ann']))[0]);
  await station.call('sign', { imageId: ids[0], reading: signed });
  await expect(station.call('configurePacs', { rules: [SEGS] })).rejects.toThrow(/takes a lead/);
  await expect(station.call('sendResults', SEGS)).rejects.toThrow(/takes a lead/);
  expect(await station.call('sendResults', { ...SEGS, imageId: ids[0] })).toBe(1);
});

describe.skipIf(!hasOrthanc)('with Orthanc', () => {
  test('what was signed while nothing ran is sent later; a correction follows, and an overtaken prediction does not', async () => {
    const orthanc = await startOrthanc(await freePort());
    const { station: command, folder, ids } = await projectWith(images(1));
    await command.call('configurePacs', {
      peers: [orthanc.peer],
      rules: [SEGS, { ...SEGS, results: 'unsigned' }],
    });
    propose(command, ids[0]);
    await command.call('sign', { imageId: ids[0], reading: signed });
    await command.close();

    const station = await stationOn(folder, { unattended: true });
    await untilSent(station, 1);
    const [first, ...others] = await orthanc.instances();
    expect(others).toEqual([]);
    await station.call('sign', { imageId: ids[0], reading: { ...signed, outline: shifted(30) } });
    await untilSent(station, 1);
    const [second] = (await orthanc.instances()).filter((id) => id !== first);
    const [{ mask }] = readSegmentation(await orthanc.download(second)).images;
    expect(dice(mask.pixels, outlineToMask(shifted(30), phantom.size).pixels)).toBe(1);
  });

  test('when Orthanc is killed in the middle of an object, the queue sends the rest by itself once it is back', async () => {
    const orthanc = await startOrthanc(await freePort());
    const segBytes = (phantom.size.width * phantom.size.height) / 8;
    const { port, killed } = await fatalRelay(orthanc.peer.port, 2.5 * segBytes, orthanc.kill);
    const { station, ids } = await projectWith(images(5), { unattended: true });
    for (const imageId of ids) await station.call('sign', { imageId, reading: signed });
    await station.call('configurePacs', {
      peers: [{ ...orthanc.peer, port }],
    });
    expect(await station.call('sendResults', SEGS)).toBe(5);
    await killed;
    await eventually(async () =>
      expect((await queueOf(station)).unsent[0].error).toMatch(/closed the connection/),
    );
    expect(await queueOf(station)).toMatchObject({ sent: 2, waiting: 3, failed: 0 });

    await orthanc.start();
    await untilSent(station, 5);
    const stored = await Promise.all((await orthanc.instances()).map(orthanc.download));
    const truth = outlineToMask(TRUTH, phantom.size).pixels;
    expect(stored.map((bytes) => dice([...readSegmentation(bytes).images][0].mask.pixels, truth))).toEqual([
      1, 1, 1, 1, 1,
    ]);
  });

  test('a copy of a project neither listens nor sends until its settings are confirmed', async () => {
    const port = await freePort();
    const orthanc = await startOrthanc(port);
    const { station: original, folder, ids } = await projectWith(images(1));
    await original.call('configurePacs', {
      peers: [orthanc.peer],
      rules: [SEGS],
      listener: { host: LOOPBACK, port },
    });
    await original.call('sign', { imageId: ids[0], reading: signed });
    await original.close();
    const copy = join(scratch(), 'copy');
    cpSync(folder, copy, { recursive: true });

    const station = await stationOn(copy, { unattended: true });
    await expect(station.call('sendResults', SEGS)).rejects.toThrow(/moved or copied/);
    await expect(orthanc.json('/modalities/pecline/echo', {})).rejects.toThrow(/Orthanc answered/);
    expect(await station.call('pacsState')).toMatchObject({
      paused: true,
      listening: false,
      queue: { waiting: 1 },
    });
    await station.call('configurePacs', {});
    await untilSent(station, 1);
    await eventually(() => orthanc.json('/modalities/pecline/echo', {}));
  });
});
