import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Workstation } from '../workstation.ts';
import { writePhantoms } from '../write-phantoms.ts';

const PHANTOM_COUNT = 12;

/** Fills an empty project with synthetic mammograms to practise on. */
export async function importPhantoms(station: Workstation): Promise<void> {
  if ((await station.call('worklistCounts')).all > 0) return;
  const folder = await mkdtemp(join(tmpdir(), 'pecline-phantoms-'));
  try {
    await station.tasks.run('import', ({ progress }) => writePhantoms(folder, PHANTOM_COUNT, progress));
    await station.call('importImages', undefined, [folder]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
