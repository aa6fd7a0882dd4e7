import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach } from 'vitest';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { Reading } from '#shared/contract/label.ts';
import type { Role } from '#shared/contract/reader.ts';
import { scratch } from '#test/support/scratch.ts';
import { Workstation } from '#workstation/workstation.ts';
import { triangle } from './readings.ts';

export { draft, reading, triangle } from './readings.ts';

export const SIZE = { width: 96, height: 128 };

export function put(path: string, content: string | Uint8Array) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const greyMap = (pixels: Uint8Array, { width, height } = SIZE, comment = '') =>
  Buffer.concat([Buffer.from(`P5\n#${comment}\n${width} ${height} 255\n`), pixels]);

export const picture = (name: string) => greyMap(outlineToMask(triangle(90), SIZE).pixels, SIZE, name);
export const mask = (width: number, size = SIZE) =>
  greyMap(outlineToMask(triangle(width), size).pixels, size);

/** A DATA folder of `case-<i>.pgm`, two to a patient, with a triangle of the given width from each reader. */
export function dataFolder(count: number, masks: Record<string, number> = {}, first = 0) {
  const folder = scratch();
  const rows = ['file,patient,view,mm_per_px'];
  for (let i = first; i < first + count; i++) {
    put(join(folder, 'images', `case-${i}.pgm`), picture(`case-${i}`));
    for (const [reader, width] of Object.entries(masks))
      put(join(folder, 'masks', reader, `case-${i}.pgm`), mask(width));
    rows.push(`case-${i}.pgm,Müller-${Math.floor(i / 2)},MLO,0.5`);
  }
  put(join(folder, 'manifest.csv'), rows.join('\n'));
  return folder;
}

const stations: Workstation[] = [];
afterEach(() => Promise.all(stations.splice(0).map((station) => station.close())));

export async function stationOn(folder: string, options: ConstructorParameters<typeof Workstation>[0] = {}) {
  const station = new Workstation(options);
  stations.push(station);
  await station.call('createProject', undefined, [folder]);
  return station;
}

export const importInto = (station: Workstation, ...paths: string[]) =>
  station.call('importImages', undefined, paths);

export async function listed(station: Workstation, query = {}) {
  return (await station.call('worklist', { sort: 'name', ...query })).rows;
}

export async function newProject(count = 0, masks: Record<string, number> = {}) {
  const folder = join(scratch(), 'project');
  const station = await stationOn(folder);
  if (count > 0) await importInto(station, dataFolder(count, masks));
  return { folder, station, lead: station.reader, ids: (await listed(station)).map(({ id }) => id) };
}

export async function addReaders(station: Workstation, ...people: [string, Role?][]) {
  const readers = [];
  for (const [name, role = 'annotator'] of people)
    readers.push(await station.call('saveReader', { name, role }));
  return readers;
}

export const become = (station: Workstation, { id }: { id: string }) =>
  station.call('switchReader', { readerId: id });

export async function signAs(station: Workstation, reader: { id: string }, imageId: string, what: Reading) {
  await become(station, reader);
  return station.call('sign', { imageId, reading: what });
}

export const problemsOf = async (station: Workstation) => (await station.call('verifyProject')).problems;
