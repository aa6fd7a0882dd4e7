// A model's Dice under processing that it was not trained on, and whether it flags the cases that it gets wrong:
// node scripts/run.js script bench/accuracy.ts [--model FILE] [DATA…]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Decoder } from '#imaging/decoder.ts';
import { compareOutlines } from '#shared/boundary/agreement.ts';
import { mean } from '#shared/statistics.ts';
import { labelledImages, listDataFolders } from '#workstation/models/labelled-images.ts';
import { Predictor } from '#workstation/predictor.ts';
import { PROCESSING } from './accuracy/processing.ts';
import { dataFolder, printFigures } from './support/peer.ts';

const POOR_DICE = 0.9;

const { values, positionals } = parseArgs({ options: { model: { type: 'string' } }, allowPositionals: true });
const folders =
  positionals.length > 0 ? positionals : ['inbreast', 'ddsm'].map((set) => join(dataFolder, set, 'test'));
const [predictor, decoder] = [new Predictor({ modelPath: values.model }), new Decoder()];
const listener = { onRead() {}, onFailure: console.error };

for (const folder of folders) {
  const cases: { change: string; dice: number; flagged: boolean }[] = [];
  for await (const { facts, labelled } of labelledImages(
    await listDataFolders([folder]),
    'pectoral',
    decoder,
    listener,
  )) {
    if (labelled.task !== 'pectoral') continue;
    for (const [change, apply] of Object.entries(PROCESSING)) {
      const preview = { ...labelled.preview, pixels: await apply(labelled.preview) };
      const prediction = await predictor.predict(preview, facts, { isMlo: true });
      const { dice } = compareOutlines(prediction, labelled.final, { size: facts, spacing: null });
      cases.push({ change, dice, flagged: prediction.needsReview });
    }
  }
  const byChange = [...Map.groupBy(cases, ({ change }) => change)].map(([change, own]) => [
    change,
    { dice: mean(own.map(({ dice }) => dice)), flagged: mean(own.map(({ flagged }) => Number(flagged))) },
  ]);
  const poor = cases.filter(({ dice }) => dice < POOR_DICE);
  const poorFlagged = poor.filter(({ flagged }) => flagged).length;
  printFigures({ folder, ...Object.fromEntries(byChange), poor: poor.length, poorFlagged });
}
await Promise.all([predictor.close(), decoder.close()]);
