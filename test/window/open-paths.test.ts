import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { dataFolder, stationOn } from '#test/project/fixtures.ts';
import { scratch } from '#test/support/scratch.ts';

test('dropped images never join the phantoms, even where the projects lie behind a link', async () => {
  const home = join(scratch(), 'home');
  symlinkSync(scratch(), home);
  vi.stubEnv('PECLINE_PROJECTS', home);
  const { openProjectFor } = await import('#desktop/open-paths.ts');
  const station = await stationOn(join(home, 'Phantoms'));
  const images = dataFolder(1);
  await openProjectFor(station, [images], 'open-project');
  expect(basename(station.project.folder)).toContain(basename(images));
});
