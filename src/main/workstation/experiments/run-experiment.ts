import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeModel } from '#engine/model/model-file.ts';
import type { EngineProcess } from '#engine/process/engine-process.ts';
import type { ReportProgress } from '#engine/training/budget.ts';
import { encodePng } from '#imaging/raster/encode-png.ts';
import { writeAtomically } from '#project/durable.ts';
import type { Backend } from '#shared/contract/engine.ts';
import { range } from '#shared/statistics.ts';
import { UserError } from '#shared/user-error.ts';
import type { LabelledImage, ReadingListener } from '../models/labelled-images.ts';
import { type Figures, loadModel } from '../models/loaded-model.ts';
import { readModelFile } from '../models/model-files.ts';
import { launchTrainer } from '../models/train-from-folders.ts';
import { digestOf, readSplit } from './data.ts';
import { type PaperName, PAPERS } from './papers.ts';
import { SampleSheet } from './sample-sheet.ts';
import { tableOf } from './table.ts';

export interface Experiment {
  paper: PaperName;
  folders: string[];
  test?: string[];
  out: string;
  methods: string[];
  seeds: number;
  /** For each row and seed. */
  budget: { steps: number } | { minutes: number };
  backend?: Backend;
}

export interface ExperimentListener extends ReadingListener {
  onTraining: (run: string, done: number) => void;
}

/** A folder's runs are comparable only if all had the same data and budget. */
async function keepProtocol(out: string, protocol: object): Promise<void> {
  const [path, text] = [join(out, 'protocol.json'), JSON.stringify(protocol)];
  await mkdir(join(out, 'runs'), { recursive: true });
  if (!existsSync(path)) return writeAtomically(path, [text]);
  if ((await readFile(path, 'utf8')) !== text) {
    throw new UserError(`${out} holds an experiment with other data or another budget. Give a new folder.`);
  }
}

async function trainAndScore(
  engine: EngineProcess,
  {
    method,
    seed,
    budget,
    stem,
  }: { method: string; seed: number; budget: Experiment['budget']; stem: string },
  test: LabelledImage[],
  report: ReportProgress,
): Promise<void> {
  const began = Date.now();
  const allowed = 'steps' in budget ? budget : { until: began + budget.minutes * 60_000 };
  const file = await engine.call('train', { method, seed, budget: allowed }, report);
  const cost = { steps: decodeModel(file).history[0].steps, seconds: (Date.now() - began) / 1000 };
  const model = await loadModel(engine, file);
  for (const image of test) await model.score(image);
  await writeAtomically(`${stem}.pecline-model`, [file]);
  // Written last: a run that has its figures is done.
  await writeAtomically(`${stem}.json`, [JSON.stringify({ ...model.figures(), ...cost })]);
}

/** Trains and scores each row that `out` lacks, and writes table.md and samples.png. Returns the table. */
export async function runExperiment(experiment: Experiment, listener: ExperimentListener): Promise<string> {
  const { out, methods, seeds, budget } = experiment;
  const paper = PAPERS[experiment.paper];
  const { train, test } = await readSplit(experiment, paper.task, listener);
  await keepProtocol(out, {
    version: 1,
    paper: experiment.paper,
    budget,
    train: digestOf(train),
    test: digestOf(test),
  });

  const engine = await launchTrainer({ backend: experiment.backend });
  try {
    for (const { labelled } of train) await engine.call('addExample', labelled);
    const results = new Map(methods.map((method) => [method, [] as Figures[]]));
    const sheet = new SampleSheet(test);
    for (const seed of range(0, seeds)) {
      for (const [method, runs] of results) {
        const stem = join(out, 'runs', `${method}.${seed}`);
        const report: ReportProgress = ({ done }) => listener.onTraining(`${method}, seed ${seed}`, done);
        if (!existsSync(`${stem}.json`))
          await trainAndScore(engine, { method, seed, budget, stem }, test, report);
        runs.push(JSON.parse(await readFile(`${stem}.json`, 'utf8')));
        if (seed === 0)
          await sheet.add(await loadModel(engine, (await readModelFile(`${stem}.pecline-model`)).bytes));
      }
    }
    const table = tableOf(paper, results);
    const page = [
      `${train.length} images to train on, ${test.length} to test on. Seeds: ${seeds}.`,
      table.trimEnd(),
      'The readers’ outlines, and then samples of each row’s first seed, in the table’s order:',
      '![Samples](samples.png)\n',
    ];
    await writeAtomically(join(out, 'samples.png'), [await encodePng(sheet.picture())]);
    await writeAtomically(join(out, 'table.md'), [page.join('\n\n')]);
    return table;
  } finally {
    await engine.close();
  }
}
