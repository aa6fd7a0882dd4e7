import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { expect } from 'vitest';
import { cliPath } from '#test/support/cli.ts';
import { writePhantomData } from '#test/support/phantom-data.ts';
import { scratch } from '#test/support/scratch.ts';
import { dataFolder, importInto, newProject, problemsOf, reading, stationOn } from '../fixtures.ts';
import { busyStation, start } from './processes.ts';

const READERS = { ana: 40, ben: 41 };
const IMAGES_PER_IMPORT = 150;
const MOST_DELAY_MS = 400;

/** The ids that a user was told are saved. */
const nothingAcknowledged = () => ({ images: new Set<string>(), labels: new Set<string>() });

async function expectWhole(
  folder: string,
  { images, labels }: ReturnType<typeof nothingAcknowledged>,
  reads = 1,
) {
  const station = await stationOn(folder);
  const { project } = station;
  expect([...labels].filter((id) => !project.labels.bodyOf(id))).toEqual([]);
  expect([...images].filter((id) => !project.images.has(id))).toEqual([]);
  // An image comes in with all its masks or not at all.
  expect(project.database.values('SELECT id FROM cases WHERE reads < :reads', { reads })).toEqual([]);
  expect(await problemsOf(station)).toEqual([]);
  const leftovers = join(folder, 'scratch');
  expect(existsSync(leftovers) ? readdirSync(leftovers) : []).toEqual([]);
  await station.close();
}

/** Kills imports and signers by turns, at random moments of their work. A job that ends first is not counted. */
export async function killImportsAndSigners(kills: number, seed: string) {
  const random = seedrandom(seed);
  const { station, folder } = await newProject(4, READERS);
  await station.close();
  const acknowledged = nothingAcknowledged();
  let data = '';

  for (let [round, killed] = [1, 0]; killed < kills; round++) {
    const isImport = killed % 2 === 0;
    if (isImport) data = dataFolder(IMAGES_PER_IMPORT, READERS, round * IMAGES_PER_IMPORT);
    // With a second process in the project the journal is not recovered afresh, which is another path through SQLite.
    const bystander = killed % 4 >= 2 ? await stationOn(folder) : null;
    const victim = start(busyStation(folder, ...(isImport ? [data] : [])));
    await victim.says(/\n/);
    await setTimeout(random() * MOST_DELAY_MS);
    victim.kill();
    const { wasKilled, lines, stderr } = await victim.ended;
    expect([stderr, lines.length > 0]).toEqual(['', true]);
    killed += Number(wasKilled);
    for (const id of lines) acknowledged[isImport ? 'images' : 'labels'].add(id);
    await expectWhole(folder, acknowledged, Object.keys(READERS).length);
    await bystander?.close();
  }
  return { folder, data };
}

export async function phantomProject() {
  const data = scratch();
  await writePhantomData(data, 4);
  const { station, folder } = await newProject();
  await importInto(station, data);
  await station.close();
  return folder;
}

export const retraining = (folder: string) =>
  start([process.execPath, cliPath, 'retrain', folder, '--steps', '4']);

/** Kills retraining at random within `spanMs` of its first progress, every other time just after a reader signed. */
export async function killTraining(folder: string, kills: number, spanMs: number) {
  const random = seedrandom('training');
  const acknowledged = nothingAcknowledged();
  for (let killed = 0; killed < kills;) {
    const victim = retraining(folder);
    await victim.says(/Retraining/);
    await setTimeout(random() * spanMs);
    const reader = killed % 2 === 0 ? await stationOn(folder) : null;
    if (reader) {
      const [{ image, reads }] = reader.project.labels.signedImages();
      const signing = { imageId: image.id, reading: reading(0, { outline: reads[0].outline }) };
      acknowledged.labels.add((await reader.call('sign', signing)).id);
    }
    victim.kill();
    const { wasKilled, code, stderr } = await victim.ended;
    expect(wasKilled || code === 0, stderr).toBe(true);
    killed += Number(wasKilled);
    await expectWhole(folder, acknowledged);
    await reader?.close();
  }
}
