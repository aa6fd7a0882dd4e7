import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { describe, expect, test } from 'vitest';
import { scratch } from '#test/support/scratch.ts';
import type { Workstation } from '#workstation/workstation.ts';
import { addReaders, become, listed, newProject, problemsOf, put, reading, signAs } from './fixtures.ts';

async function saved(write: (path: string) => Promise<unknown>) {
  const path = join(scratch(), 'bundle');
  await write(path);
  return path;
}
const handOut = (station: Workstation, query = {}) =>
  saved((path) => station.call('handOutBatch', query, [path]));
const returned = (station: Workstation) => saved((path) => station.call('returnLabels', undefined, [path]));
const merge = (station: Workstation, path: string) => station.call('mergeBundle', undefined, [path]);

async function stationFrom(...bundles: string[]) {
  const { station } = await newProject();
  for (const bundle of bundles) await merge(station, bundle);
  return station;
}

function truthOf(station: Workstation) {
  return [...station.project.labels.signedImages()]
    .sort((a, b) => a.image.id.localeCompare(b.image.id))
    .map((each) => ({ ...each }));
}

async function handedOut() {
  const { station, ids, lead } = await newProject(3);
  const [ana, ben] = await addReaders(station, ['Ana'], ['Ben']);
  await station.call('setProtocol', { readsPerImage: 2 });
  return { station, ids, lead, ana, ben, batch: await handOut(station) };
}

test('merging is idempotent, gives the same labels in any order, and loses no revision', async () => {
  const { station, ids, ana, ben, batch } = await handedOut();
  const [first, second] = [await stationFrom(batch), await stationFrom(batch)];
  const signed = [
    await signAs(first, ana, ids[0], reading(40, { note: 'line\u2028break\n' })),
    await signAs(first, ana, ids[1], reading(40)),
    await signAs(second, ben, ids[0], reading(41)),
    await signAs(second, ben, ids[1], reading(70)),
    // One reader at two workstations.
    await signAs(second, ana, ids[2], reading(30)),
    await signAs(first, ana, ids[2], reading(35)),
  ];
  const early = await returned(first);
  signed.push(await signAs(first, ana, ids[0], reading(42)));
  const [a, b] = [await returned(first), await returned(second)];

  for (const bundle of [early, a, b]) await merge(station, bundle);
  const truth = truthOf(station);
  expect(truth.flatMap(({ history }) => history.map(({ id }) => id)).sort()).toEqual(
    signed.map(({ id }) => id).sort(),
  );
  expect((await listed(station)).map(({ state }) => state)).toEqual(['final', 'disputed', 'partial']);

  const before = await station.call('verifyProject');
  expect(before).toMatchObject({ problems: [], auditHeads: { length: 3 } });
  for (const bundle of [batch, a, b])
    expect(await merge(station, bundle)).toMatchObject({ images: 0, labels: 0 });
  expect(await station.call('verifyProject')).toEqual(before);

  for (const order of [
    [batch, b, a, early],
    [a, b, early, batch],
    [b, batch, early, a],
  ]) {
    const other = await stationFrom(...order);
    expect(truthOf(other)).toEqual(truth);
    expect(await problemsOf(other)).toEqual([]);
  }
});

test('a batch carries its images, masks and views, and returned labels carry no image', async () => {
  const { station, ids } = await newProject(4, { '': 40 });
  await station.call('overrideView', { imageId: ids[2], isMlo: false });
  const other = await stationFrom(await handOut(station, { sort: 'name', offset: 2, limit: 1 }));
  expect(await listed(other)).toMatchObject([{ id: ids[2], state: 'final', view: { source: 'reader' } }]);
  expect((await other.call('thumbnail', { imageId: ids[2] })).length).toBeGreaterThan(100);
  expect(await problemsOf(other)).toEqual([]);
  expect(readFileSync(await returned(other), 'latin1')).not.toMatch(/ller-|#case-/);
});

test('a batch for a blind read holds nobody’s outline, and brings its protocol only to a new project', async () => {
  const { station, ids, ana, lead } = await handedOut();
  await signAs(station, ana, ids[0], reading(41.125));
  await become(station, lead);
  const batch = await handOut(station);
  expect(readFileSync(batch, 'latin1')).not.toContain('[41.125');
  expect((await stationFrom(batch)).project.settings.protocol.readsPerImage).toBe(2);
  const { station: established } = await newProject(1);
  await merge(established, batch);
  expect(established.project.settings.protocol.readsPerImage).toBe(1);
});

test('a batch can hold what the lead has read, and says how many reads each image needs', async () => {
  const { station, ids } = await newProject(2);
  for (const imageId of ids) await station.call('sign', { imageId, reading: reading(40) });
  await station.call('requestReads', { imageId: ids[1], reads: 3 });
  const other = await stationFrom(await handOut(station, { filter: 'needs-reads' }));
  expect(await listed(other)).toMatchObject([{ id: ids[1], reads: 0, readsNeeded: 3 }]);
});

test('a merge does not bring a purged patient back', async () => {
  const { station, ids, ana, batch } = await handedOut();
  const other = await stationFrom(batch);
  for (const id of ids) await signAs(other, ana, id, reading(40));
  await station.call('purgePatient', { imageId: ids[0], reason: 'consent-withdrawn' });
  expect(await merge(station, await returned(other))).toEqual({
    images: 0,
    labels: 1,
    awaitingImages: 0,
    purged: 2,
  });
  expect(await merge(station, batch)).toMatchObject({ images: 0, purged: 2 });
  expect(await station.call('verifyProject')).toMatchObject({ images: 1, revisions: 1, problems: [] });
});

describe('a bundle is refused whole', () => {
  async function refusalOf(bytes: Uint8Array) {
    const { station, folder } = await newProject();
    const before = await station.call('verifyProject');
    const refusal = await merge(station, put(join(scratch(), 'bundle'), bytes)).then(() => 'merged', String);
    expect(await station.call('verifyProject')).toEqual(before);
    expect(readdirSync(join(folder, 'scratch'))).toEqual([]);
    expect(existsSync(join(folder, 'objects')) || existsSync(join(folder, 'escaped'))).toBe(false);
    return refusal;
  }

  function tarOf(header: object, ...entries: object[]) {
    const tar = pack();
    tar.entry({ name: 'pecline.json' }, JSON.stringify(header));
    for (const entry of entries) tar.entry(entry, '');
    tar.finalize();
    return buffer(tar);
  }

  test('if it is cut short or has a changed byte', async () => {
    const { station } = await newProject(2, { '': 40 });
    const bytes = readFileSync(await handOut(station));
    for (const length of [0, 700, bytes.length >> 1, bytes.length - 2000]) {
      expect(await refusalOf(bytes.subarray(0, length))).toMatch(
        /UserError: This (bundle is damaged|file is not)/,
      );
    }
    for (const text of ['segmented', '#case-1', 'revisions/0', 'checksums.json']) {
      const changed = Buffer.from(bytes);
      changed[bytes.indexOf(text) + 1] ^= 1;
      expect(await refusalOf(changed)).toMatch(/UserError: This bundle is damaged/);
    }
  });

  test.each([
    { name: '../../escaped' },
    { name: '/escaped' },
    { name: 'a\\..\\escaped' },
    { name: 'link', type: 'symlink', linkname: '..' },
  ])('if it holds $name', async (entry) => {
    expect(await refusalOf(await tarOf({ kind: 'bundle', version: 1 }, entry))).toMatch(/outside its folder/);
  });

  test('if it is newer, or something else', async () => {
    expect(await refusalOf(await tarOf({ kind: 'bundle', version: 2 }))).toMatch(/newer Pecline/);
    expect(await refusalOf(await tarOf({ kind: 'backup', version: 1 }))).toMatch(
      /a Pecline backup, not a bundle/,
    );
    expect(await refusalOf(Buffer.from('hello'.repeat(500)))).toMatch(/not a Pecline bundle/);
  });
});
