import type { Command } from 'commander';
import type { Backend } from '#shared/contract/engine.ts';
import { isUserError } from '#shared/user-error.ts';
import { backendOption, modelOption, wholeNumber } from '../options.ts';
import { printJson, reportFailure, withProgress } from '../report.ts';

const MAX_ALTERNATIVES = 256;

interface SegmentOptions {
  out: string;
  model?: string;
  alternatives: number;
  backend?: Backend;
}

async function segment(
  paths: string[],
  { out, model, alternatives, backend }: SegmentOptions,
): Promise<void> {
  // The engine takes longest to load, so it starts before anything else is imported.
  const { Predictor } = await import('#workstation/predictor.ts');
  const predictor = new Predictor({ modelPath: model, backend });
  try {
    const { segmentFiles } = await import('#workstation/segment/segment-files.ts');
    const counts = await withProgress('Segmenting', (onProgress) =>
      segmentFiles(predictor, { paths, out, alternatives, onProgress, onFailure: reportFailure }),
    );
    if (!process.exitCode && !Object.values(counts).some(Boolean)) console.error('No images were found.');
    printJson(counts);
  } finally {
    await predictor.close();
  }
}

async function inspect(file: string, { png }: { png?: string }): Promise<void> {
  const workstation = await import('#workstation/inspect.ts');
  try {
    printJson(await workstation.inspect(file, { pngPath: png, onFailure: reportFailure }));
  } catch (error) {
    if (!isUserError(error)) throw error;
    reportFailure(file, error.message);
  }
}

async function phantoms(folder: string, { count }: { count: number }): Promise<void> {
  const { writePhantoms } = await import('#workstation/write-phantoms.ts');
  await withProgress('Generating', (show) => writePhantoms(folder, count, show));
}

export function addImageCommands(program: Command): void {
  program
    .command('segment <paths...>')
    .description('draw the pectoral boundary on files, folders and zip archives')
    .requiredOption('--out <folder>', 'where to write <stem>.json and <stem>.mask.png')
    .addOption(modelOption())
    .option('--alternatives <n>', 'how many other outlines to write', wholeNumber(0, MAX_ALTERNATIVES), 0)
    .addOption(backendOption())
    .action(segment);
  program
    .command('inspect <file>')
    .description('print an image’s size, patient, view, spacing and stored values as JSON')
    .option('--png <out>', 'also write its default 8-bit display, unflipped, at full size')
    .action(inspect);
  program
    .command('phantoms <folder>')
    .description('write synthetic mammograms as DICOM, to try Pecline without images of your own')
    .option('--count <n>', 'how many', wholeNumber(1, 10_000), 24)
    .action(phantoms);
}
