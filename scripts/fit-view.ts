// Fits the view classifier and writes its weights: node scripts/run.js script scripts/fit-view.ts DATA
import { writeFile } from 'node:fs/promises';
import { format } from 'prettier';
import seedrandom from 'seedrandom';
import { findBreast } from '#shared/anatomy/breast.ts';
import { viewFeatures } from '#shared/anatomy/view-features.ts';
import { mloProbability } from '#shared/anatomy/view.ts';
import { argmax, mean, range } from '#shared/statistics.ts';
import { redraw, specimenOf } from './view/augment.ts';
import { type Example, fitLogistic } from './view/logistic.ts';
import { FITTING_FOLDERS, knownViews } from './view/public-views.ts';

const REDRAWINGS = 16;
const FOLDS = 5;
const RIDGES = [0.01, 0.003, 0.001];
const MODEL_FILE = new URL('../src/shared/anatomy/view-model.json', import.meta.url);

interface Sample extends Example {
  fold: number;
  isRedrawn: boolean;
}

async function collectSamples(data: string): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const folder of FITTING_FOLDERS) {
    for await (const { name, patient, isMlo, isForFitting, preview } of knownViews(data, folder)) {
      if (!isForFitting) continue;
      const [specimen, random] = [specimenOf(preview), seedrandom(name)];
      const fold = Math.floor(seedrandom(patient)() * FOLDS);
      for (const each of [preview, ...range(0, REDRAWINGS).map(() => redraw(specimen, isMlo, random))]) {
        samples.push({
          features: viewFeatures(each, findBreast(each)),
          isMlo,
          fold,
          isRedrawn: each !== preview,
        });
      }
    }
  }
  return samples;
}

/** Prints how the model does on patients that it was not fitted on, and returns its mean log-likelihood there. */
function crossValidate(samples: Sample[], ridge: number): number {
  const models = range(0, FOLDS).map((held) =>
    fitLogistic(
      samples.filter(({ fold }) => fold !== held),
      ridge,
    ),
  );
  const chanceOfTruth = ({ features, fold, isMlo }: Sample): number =>
    Math.abs(mloProbability(models[fold], features) - Number(!isMlo));
  const tally = (isRedrawn: boolean): Record<string, number> => {
    const chances = samples.filter((sample) => sample.isRedrawn === isRedrawn).map(chanceOfTruth);
    return {
      images: chances.length,
      wrong: chances.filter((p) => p < 0.5).length,
      expectedWrong: Math.round(chances.reduce((total, p) => total + Math.min(p, 1 - p), 0)),
      sureAndWrong: chances.filter((p) => p <= 0.1).length,
    };
  };
  const logLikelihood = mean(samples.map((sample) => Math.log(chanceOfTruth(sample))));
  console.log(JSON.stringify({ ridge, logLikelihood, real: tally(false), redrawn: tally(true) }));
  return logLikelihood;
}

const data = process.argv[2] ?? process.env.PECLINE_DATA;
if (!data) throw new Error('Give the folder of the public data, or set PECLINE_DATA.');
const samples = await collectSamples(data);
const { bias, weights } = fitLogistic(
  samples,
  RIDGES[argmax(RIDGES.map((ridge) => crossValidate(samples, ridge)))],
);
const rounded = (value: number): number => Number(value.toFixed(4));
const json = JSON.stringify({ bias: rounded(bias), weights: weights.map(rounded) });
await writeFile(MODEL_FILE, await format(json, { parser: 'json', printWidth: 110 }));
