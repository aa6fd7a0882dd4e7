// The files in format-1 were written by the first release, from shrunken phantoms with made-up readers and a made-up
// prediction. Never make them again: they stand for what users have on their disks.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pecline } from '#test/support/cli.ts';
import { writePhantomData } from '#test/support/phantom-data.ts';
import { scratch } from '#test/support/scratch.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { listed, newProject, problemsOf, reading, stationOn } from './fixtures.ts';

const kept = (name: string) => join(import.meta.dirname, 'format-1', name);
const merge = (station: Workstation, name: string) =>
  station.call('mergeBundle', undefined, [kept(`${name}.pecline-bundle`)]);

function openCopy() {
  const folder = scratch();
  cpSync(kept('project'), folder, { recursive: true });
  return stationOn(folder);
}

async function restored() {
  const { station } = await newProject();
  await station.call('restoreProject', undefined, [kept('project.pecline-backup'), scratch()]);
  return station;
}

test.each([
  ['project', openCopy],
  ['backup', restored],
])('a %s of format 1 opens with all that it held, and takes more labels', async (_, open) => {
  const station = await open();
  expect(await station.call('verifyProject')).toMatchObject({ images: 4, revisions: 6, problems: [] });
  expect(await station.call('project')).toMatchObject({
    reader: { name: 'Lena', role: 'lead' },
    protocol: { readsPerImage: 2 },
  });
  const ids = (await listed(station)).map(({ id }) => id);
  const [adjudicated, agreed, , partial] = ids.map((id) => station.project.labels.of(id));
  expect(adjudicated).toMatchObject({ split: 'train', final: { basis: 'adjudication' } });
  expect(adjudicated.final?.outline.x[0]).toBe(18.23);
  expect(agreed.final).toMatchObject({
    basis: 'consensus',
    from: [{ method: 'imported' }, { readerName: 'Ben' }],
  });
  expect(partial).toMatchObject({ split: 'validation', state: 'partial' });

  const imageId = ids[2];
  expect(await station.call('case', { imageId })).toMatchObject({
    draft: { note: 'Unfinished' },
    prediction: { reviewReasons: ['wide-band'], evidence: { costs: expect.any(Uint8Array) } },
  });
  expect((await station.call('pixels', { imageId })).height).toBe(
    station.project.images.get(imageId).facts.height,
  );
  await station.call('sign', { imageId, reading: reading(14) });
  expect(await merge(station, 'return')).toMatchObject({ labels: 1 });
  expect(await station.call('worklistCounts')).toMatchObject({ signed: 4, 'needs-reads': 1 });
  expect(await problemsOf(station)).toEqual([]);
});

test('bundles of format 1 merge into a new project', async () => {
  const { station } = await newProject();
  expect(await merge(station, 'batch')).toMatchObject({ images: 2, labels: 0 });
  expect(await merge(station, 'return')).toMatchObject({ labels: 1, awaitingImages: 0 });
  expect((await listed(station)).map(({ state }) => state)).toEqual(['unread', 'partial']);
  expect(await problemsOf(station)).toEqual([]);
});

test('a project of format 1 ends with the tables of a new one, so no migration was edited', async () => {
  const tablesOf = ({ project }: Workstation) =>
    project.database.values('SELECT sql FROM sqlite_schema ORDER BY name');
  expect(tablesOf(await openCopy())).toEqual(tablesOf((await newProject()).station));
});

test('a model of format 1 still outlines the phantoms that it learnt, within the same band', async () => {
  const folder = scratch();
  await writePhantomData(folder, 3);
  const { stdout } = await pecline(['evaluate', folder, '--model', kept('small.pecline-model')]);
  expect(JSON.parse(stdout)).toMatchObject({
    dice: expect.closeTo(0.9954, 3),
    bandMm: expect.closeTo(4.13, 1),
  });
});
