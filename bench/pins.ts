// npm run bench:pins -- [DATA…] [--model M]: what 0 to 3 pins do to the error, beside plain local drags.
import { join, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { Decoder } from '#imaging/decoder.ts';
import { type DataItem, readDataFolder } from '#imaging/sources/data-folder.ts';
import { type Comparison, compareOutlines } from '#shared/boundary/agreement.ts';
import { maskToOutline } from '#shared/boundary/mask.ts';
import { bandAround } from '#shared/boundary/pins/band.ts';
import { mean, median, range } from '#shared/statistics.ts';
import { Predictor } from '#workstation/predictor.ts';
import { CLICKS, correct } from './pins/simulated-reader.ts';
import { dataFolder } from './support/peer.ts';

const WAYS = ['pins', 'sameClicksDragged', 'bestDrags'] as const;
type Scores = Record<(typeof WAYS)[number], Comparison[]> & { solveMs: number[] };

const { values, positionals } = parseArgs({ options: { model: { type: 'string' } }, allowPositionals: true });
const folders =
  positionals.length > 0 ? positionals : ['inbreast/test', 'ddsm/test'].map((name) => join(dataFolder, name));
const predictor = new Predictor({ modelPath: values.model });
const decoder = new Decoder({ threads: 1 });

/** Null for an image with no labelled muscle. */
async function scoresOf({ source, masks }: DataItem): Promise<Scores | null> {
  const truth = masks.length > 0 ? maskToOutline(await decoder.mask(masks[0].path)) : null;
  if (!truth?.y.length) return null;
  const { preview, facts } = await decoder.preview(source);
  const prediction = await predictor.predict(preview, facts, { isMlo: true, alternatives: 0 });
  const made = correct(prediction, truth, facts.height);
  const context = { size: facts, spacing: facts.spacing };
  return {
    pins: made.pins.map((outline, clicks) => {
      const band = bandAround(prediction, outline.x, prediction.x, made.placed[clicks]);
      return compareOutlines(outline, truth, { ...context, band });
    }),
    sameClicksDragged: made.sameClicksDragged.map((outline) => compareOutlines(outline, truth, context)),
    bestDrags: made.bestDrags.map((outline) => compareOutlines(outline, truth, context)),
    solveMs: made.solveMs,
  };
}

const rounded = (value: number): number => Number(value.toFixed(3));

/** Each list is the mean after 0, 1, 2 and 3 clicks. */
function summary(cases: Scores[]): Record<string, number[]> {
  const byClicks = (figure: (scores: Scores, clicks: number) => number): number[] =>
    range(0, CLICKS + 1).map((clicks) => rounded(mean(cases.map((scores) => figure(scores, clicks)))));
  return {
    ...Object.fromEntries(WAYS.map((way) => [way, byClicks((scores, clicks) => scores[way][clicks].error)])),
    bandCoverage: byClicks(({ pins }, clicks) => pins[clicks].band!.coverage),
    bandWidth: byClicks(({ pins }, clicks) => pins[clicks].band!.width),
  };
}

async function reportOn(folder: string): Promise<object> {
  const scored: (Scores | null)[] = [];
  for (const item of await readDataFolder(folder)) scored.push(await scoresOf(item));
  const cases = scored.filter((scores) => scores !== null).sort((a, b) => b.pins[0].error - a.pins[0].error);
  const worseHalf = summary(cases.slice(0, Math.ceil(cases.length / 2)));
  return {
    images: cases.length,
    unit: cases[0].pins[0].unit,
    all: summary(cases),
    worseHalf,
    worseHalfLeftAfterTwoPins: rounded(worseHalf.pins[2] / worseHalf.pins[0]),
    solveMs: rounded(median(cases.flatMap(({ solveMs }) => solveMs))),
  };
}

try {
  const reports: Record<string, object> = {};
  for (const folder of folders)
    reports[resolve(folder).split(sep).slice(-2).join('/')] = await reportOn(folder);
  console.log(JSON.stringify(reports));
} finally {
  await Promise.all([predictor.close(), decoder.close()]);
}
