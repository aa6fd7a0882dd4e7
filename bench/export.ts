// Times each export through the command line, on a project of the usual size and on one ten times as large.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entryPath } from '#platform/app-paths.ts';
import { runProgram } from '#platform/setup/run-program.ts';
import type { ExportFormat } from '#shared/contract/export.ts';
import { Predictor } from '#workstation/predictor.ts';
import { Workstation } from '#workstation/workstation.ts';
import { padProject } from './support/pad-project.ts';
import { dataFolder, printFigures, secondsFor } from './support/peer.ts';

/** 2,394 by 3,062 pixels in lossless JPEG, as a GE unit stores them. */
const IMAGE = join(dataFolder, 'dicom-mg/fodicom_GH133_ge_RMLO.dcm');
const USUAL: [images: number, formats: ExportFormat[]][] = [
  [10, ['masks', 'coco', 'muscle-removed']],
  [100, ['csv', 'seg', 'gsps', 'sr']],
];
const PRINT_PEAK_MEMORY = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log('peak', process.resourceUsage().maxRSS));`;

/** A project of that many copies of the image, each with the model's outline signed. */
async function signedProject(folder: string, images: number): Promise<void> {
  const station = new Workstation({ startPredictor: (onState) => new Predictor({ onState }) });
  try {
    await station.call('createProject', undefined, [folder]);
    await station.call('importImages', undefined, [IMAGE]);
    await station.predictions.settled();
    padProject(folder, images);
    const { project } = station;
    const ids = project.cases.ids('all');
    const { modelId } = project.predictions.get(ids[0])!;
    while (ids.length > 0) {
      const proposals = ids.splice(0, 50).map((imageId) => ({ imageId, modelId }));
      await station.call('signBatch', { proposals, seconds: 1 });
    }
  } finally {
    await station.close();
  }
}

async function timeExport(
  folder: string,
  format: ExportFormat,
  images: number,
): Promise<{ images: number; seconds: number; peakMb: number }> {
  const out = `${folder}-${format}`;
  const command = ['--import', PRINT_PEAK_MEMORY, entryPath('cli'), 'export', folder];
  let printed = '';
  const seconds = await secondsFor(async () => {
    printed = await runProgram(process.execPath, [...command, '--format', format, '--out', out]);
  });
  if (!printed.includes(`"images":${images},`)) throw new Error(`${format} left images out: ${printed}`);
  rmSync(out, { recursive: true });
  console.error(`${format}: ${images} images in ${seconds.toFixed(1)} s`);
  return { images, seconds, peakMb: Number(/peak (\d+)/.exec(printed)![1]) / 1024 };
}

const work = mkdtempSync(join(tmpdir(), 'pecline-bench-'));
try {
  const figures: Record<string, object> = {};
  for (const [images, formats] of USUAL) {
    const [small, large] = [join(work, `${images}`), join(work, `${10 * images}`)];
    await signedProject(small, images);
    await signedProject(large, 10 * images);
    for (const format of formats) {
      const usual = await timeExport(small, format, images);
      const tenfold = await timeExport(large, format, 10 * images);
      const growth = { time: tenfold.seconds / usual.seconds, memory: tenfold.peakMb / usual.peakMb };
      figures[format] = { usual, tenfold, growth };
    }
  }
  printFigures(figures);
} finally {
  rmSync(work, { recursive: true, force: true });
}
