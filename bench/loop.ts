// npm run bench:loop -- [--model M] [--corrections 10,20,41] [--orders doubt,random] [--minutes 2 | --steps N]
//   [--reference M] [--plot FILE.svg]: a model of INbreast meets DDSM as a new site, and learns from corrections.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { cacheFolder } from '#platform/runtime-paths.ts';
import { plotOf, type Round } from './loop/plot.ts';
import { ORDERS, Site } from './loop/site.ts';
import { TestSets } from './loop/test-sets.ts';
import { dataFolder, printFigures, runPecline } from './support/peer.ts';

const { values: options } = parseArgs({
  options: {
    model: { type: 'string' },
    reference: { type: 'string' },
    corrections: { type: 'string', default: '20' },
    orders: { type: 'string', default: 'doubt' },
    minutes: { type: 'string', default: '2' },
    steps: { type: 'string' },
    plot: { type: 'string' },
  },
});
const counts = z.array(z.coerce.number().int().positive()).parse(options.corrections.split(','));
const orders = z.array(z.enum(ORDERS)).parse(options.orders.split(','));
const effort = options.steps ? { steps: Number(options.steps) } : { minutes: Number(options.minutes) };

async function inbreastModel(): Promise<string> {
  const path = join(cacheFolder, 'inbreast.pecline-model');
  if (!existsSync(path))
    await runPecline(['train', join(dataFolder, 'inbreast/train'), '--steps', '1500', '--out', path]);
  return path;
}

const model = options.model ?? (await inbreastModel());
const tests = await TestSets.read();
const before = await tests.score(model);
const reference = options.reference ? await tests.score(options.reference) : undefined;
const rounds: Round[] = [];

for (const order of orders) {
  const folder = mkdtempSync(join(tmpdir(), 'pecline-loop-'));
  const site = new Site(folder);
  try {
    await site.open(join(dataFolder, 'ddsm/train'), model);
    for (const corrections of counts) {
      await site.correctUpTo(corrections, order);
      const { file, ...retraining } = await site.retrain(effort);
      const after = await tests.score(file);
      const errorLeft = after.ddsmErrorPx / before.ddsmErrorPx;
      const round = { order, corrections, ...retraining, ...after, errorLeft };
      rounds.push(round);
      console.error(JSON.stringify(round));
    }
  } finally {
    await site.close();
    rmSync(folder, { recursive: true });
  }
}

if (options.plot) writeFileSync(options.plot, plotOf(before, rounds));
printFigures({ effort, before, reference, rounds });
