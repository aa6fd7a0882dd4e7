// How often `pecline segment` tells an MLO from other views, with file names and manifests hidden:
// node scripts/run.js script bench/view.ts
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Prediction } from '#shared/contract/prediction.ts';
import { inspect } from '#workstation/inspect.ts';
import { knownViews } from '../scripts/view/public-views.ts';
import { dataFolder, printFigures, runPecline } from './support/peer.ts';

const FOLDERS = ['inbreast/test/images', 'inbreast-cc/test/images', 'ddsm/test/images', 'mias', 'dicom-mg'];

const scratch = mkdtempSync(join(tmpdir(), 'pecline-bench-'));
const [hidden, out] = [join(scratch, 'hidden'), join(scratch, 'out')];
const cases: { set: string; name: string; isMlo: boolean }[] = [];
const sets: Record<string, { images: number; right: number; unsure: number }> = {};

try {
  mkdirSync(hidden);
  for (const folder of FOLDERS) {
    for await (const { name, isMlo, isForFitting } of knownViews(dataFolder, folder)) {
      const path = join(dataFolder, folder, name);
      copyFileSync(path, join(hidden, String(cases.length)));
      cases.push({ set: isForFitting ? `${folder} (fitted on)` : folder, name, isMlo });
      if (!name.endsWith('.dcm')) continue;
      await inspect(path, { pngPath: join(hidden, String(cases.length)) });
      cases.push({ set: `${folder} (as PNG, with no tags)`, name, isMlo });
    }
  }
  await runPecline(['segment', hidden, '--out', out]);

  cases.forEach(({ set, name, isMlo }, i) => {
    const { status, reviewReasons } = JSON.parse(readFileSync(join(out, `${i}.json`), 'utf8')) as Prediction;
    const isRight = (status !== 'not-mlo') === isMlo;
    const tally = (sets[set] ??= { images: 0, right: 0, unsure: 0 });
    tally.images++;
    tally.right += Number(isRight);
    tally.unsure += Number(reviewReasons.includes('view-inferred'));
    if (!isRight) console.error(`${set}: ${name} is ${status}, flagged for [${reviewReasons.join(', ')}]`);
  });
  printFigures(sets);
} finally {
  rmSync(scratch, { recursive: true });
}
