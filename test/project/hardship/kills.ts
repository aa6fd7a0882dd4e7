import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { expect } from 'vitest';
import { dataFolder, importInto, newProject, problemsOf, stationOn } from '../fixtures.ts';
import { busyStation, start } from './processes.ts';

const READERS = { ana: 40, ben: 41 };
const IMAGES_PER_IMPORT = 200;
const MOST_DELAY_MS = 400;

/** Kills imports and signers at random moments of their work, and checks the project after each. */
export async function killImportsAndSigners(kills: number) {
  const random = seedrandom('kills');
  const { station: first, folder } = await newProject(10, READERS);
  await first.close();
  const [images, labels] = [new Set<string>(), new Set<string>()];
  let [interrupted, next, data] = [0, 10, ''];

  for (let round = 0; interrupted < kills; round++) {
    const isImport = interrupted % 2 === 0;
    if (isImport) data = dataFolder(IMAGES_PER_IMPORT, READERS, (next += IMAGES_PER_IMPORT));
    // With a second process in the project the journal is not recovered afresh, which is another path through SQLite.
    const bystander = round % 4 >= 2 ? await stationOn(folder) : null;
    const victim = start(busyStation(folder, ...(isImport ? [data] : [])));
    await victim.says(/\n/);
    await setTimeout(random() * MOST_DELAY_MS);
    victim.kill();
    const { wasKilled, lines, stderr } = await victim.ended;
    expect(stderr).toBe('');
    interrupted += Number(wasKilled);
    for (const id of lines) (isImport ? images : labels).add(id);

    const station = await stationOn(folder);
    const { project } = station;
    expect([...labels].filter((id) => !project.labels.bodyOf(id))).toEqual([]);
    expect([...images].filter((id) => !project.images.has(id))).toEqual([]);
    // An image comes in with all its masks or not at all.
    expect(project.database.values('SELECT id FROM cases WHERE reads < 2')).toEqual([]);
    expect(await problemsOf(station)).toEqual([]);
    const scratch = join(folder, 'scratch');
    expect(existsSync(scratch) ? readdirSync(scratch) : []).toEqual([]);
    await Promise.all([station.close(), bystander?.close()]);
  }

  const { added, duplicates, refused } = await importInto(await stationOn(folder), data);
  expect([added + duplicates, refused]).toEqual([IMAGES_PER_IMPORT, []]);
  return { images: images.size, labels: labels.size };
}
