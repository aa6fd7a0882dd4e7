// How often the pixels alone tell an MLO from other views: node scripts/run.js script bench/view.ts DATA
import { findBreast } from '#shared/anatomy/breast.ts';
import { classifyView } from '#shared/anatomy/view.ts';
import { median } from '#shared/statistics.ts';
import { knownViews } from '../scripts/view/public-views.ts';

const FOLDERS = ['inbreast/test/images', 'inbreast-cc/test/images', 'ddsm/test/images', 'mias', 'dicom-mg'];
const SURE = 0.9;

const data = process.argv[2] ?? process.env.PECLINE_DATA;
if (!data) throw new Error('Give the folder of the public data, or set PECLINE_DATA.');

const sets: Record<string, { images: number; right: number; unsure: number }> = {};
const breastMs: number[] = [];
const viewMs: number[] = [];
for (const folder of FOLDERS) {
  for await (const { name, isMlo, isForFitting, preview } of knownViews(data, folder)) {
    const start = performance.now();
    const breast = findBreast(preview);
    const found = performance.now();
    const { mloProbability } = classifyView(preview, breast);
    viewMs.push(performance.now() - found);
    breastMs.push(found - start);

    const chanceOfTruth = isMlo ? mloProbability : 1 - mloProbability;
    const set = (sets[isForFitting ? `${folder} (fitted on)` : folder] ??= {
      images: 0,
      right: 0,
      unsure: 0,
    });
    set.images++;
    if (chanceOfTruth > 0.5) set.right++;
    if (Math.max(mloProbability, 1 - mloProbability) < SURE) set.unsure++;
    if (chanceOfTruth < SURE) console.error(`${name}: MLO with probability ${mloProbability.toFixed(2)}`);
  }
}
console.log(JSON.stringify({ sets, findBreastMs: median(breastMs), classifyViewMs: median(viewMs) }));
