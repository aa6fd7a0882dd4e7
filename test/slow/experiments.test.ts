import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pecline } from '#test/support/cli.ts';
import { writeDiscData } from '#test/support/disc-data.ts';
import { writePhantomData } from '#test/support/phantom-data.ts';
import { scratch } from '#test/support/scratch.ts';
import { PAPERS } from '#workstation/experiments/papers.ts';

/** Three patients are too few for a fifth of them, so the last is set aside by hand. */
async function writePhantomSplit(train: string) {
  const test = scratch();
  await writePhantomData(train, 4);
  for (const { path } of (await writePhantomData(test, 6)).slice(0, 4)) rmSync(path);
  return ['--test', test];
}

it.each([
  ['li', (folder: string) => writeDiscData(folder, 10).then(() => [])],
  ['zech', writePhantomSplit],
] as const)('trains and scores every system of %s’s table', async (paper, writeData) => {
  const data = scratch();
  const options = await writeData(data);
  const { code, stdout, stderr } = await pecline([
    'experiment',
    paper,
    data,
    ...options,
    '--steps',
    '6',
    '--out',
    join(data, 'out'),
  ]);
  expect(code, `It said: ${stderr}`).toBe(0);
  const rows = stdout
    .trim()
    .split('\n')
    .slice(2)
    .map((line) => line.split('|').map((cell) => cell.trim()));
  expect(rows.map((cells) => cells[1])).toEqual(Object.values(PAPERS[paper].rows));
  expect(rows.filter((cells) => !Number.isFinite(Number(cells[2])))).toEqual([]);
});
