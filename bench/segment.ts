// The whole `pecline segment` process beside the PyTorch baseline's: node scripts/run.js script bench/segment.ts
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Decoder } from '#imaging/decoder.ts';
import { median } from '#shared/statistics.ts';
import { peakMegabytesDuring } from './support/memory.ts';
import {
  dataFolder,
  peerFolder,
  peerPython,
  printFigures,
  runPecline,
  runPeer,
  secondsFor,
} from './support/peer.ts';

const LARGEST_JPEG_2000 = 'dicom-mg/rsna_10006_1864590858_RMLO.dcm';
/** The most rows or columns that the viewer asks for first. */
const FIRST_PICTURE_SIZE = 1400;

const scratch = mkdtempSync(join(tmpdir(), 'pecline-bench-'));
/** A new folder each time, since writing over a file waits for the disk. */
const out = (): string => mkdtempSync(join(scratch, 'out-'));

function filesIn(folder: string, extension: string): string[] {
  const names = readdirSync(join(dataFolder, folder)).filter((name) => name.endsWith(extension));
  return names.map((name) => join(dataFolder, folder, name));
}

/** MLOs of 1,024 rows with no manifest, so that Pecline finds each one's view too. */
function folderOfPngs(count: number): string {
  const originals = filesIn('inbreast/train/images', '.png');
  const folder = join(scratch, String(count));
  mkdirSync(folder);
  for (let i = 0; i < count; i++) symlinkSync(originals[i % originals.length], join(folder, `${i}.png`));
  return folder;
}

const pecline = (paths: string[]): Promise<string> => runPecline(['segment', ...paths, '--out', out()]);
const pytorch = (paths: string[]): Promise<string> =>
  runPeer('reference.py', ['segment', ...paths, '--model', join(peerFolder, 'reference.pt'), '--out', out()]);

/** The two take turns, and the medians are compared. */
async function race(paths: string[], rounds: number): Promise<Record<string, number>> {
  const [ours, theirs, peaks]: number[][] = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    peaks.push(await peakMegabytesDuring(async () => ours.push(await secondsFor(() => pecline(paths)))));
    theirs.push(await secondsFor(() => pytorch(paths)));
  }
  const [seconds, pytorchSeconds] = [median(ours), median(theirs)];
  return { seconds, pytorchSeconds, speedUp: pytorchSeconds / seconds, peakMegabytes: Math.max(...peaks) };
}

/** From asking a viewer's thread, which has read nothing yet, to having the pixels. */
async function firstPictureMs(): Promise<number> {
  const decoder = new Decoder({ threads: 1 });
  await decoder.warmUp();
  const source = { path: join(dataFolder, LARGEST_JPEG_2000), name: LARGEST_JPEG_2000 };
  const seconds = await secondsFor(() => decoder.stored(source, { maxSize: FIRST_PICTURE_SIZE }));
  await decoder.close();
  return 1000 * seconds;
}

try {
  await peerPython();
  const dicom = filesIn('dicom-mg', '.dcm');
  // Untimed: both then start from compiled code, and from libraries that are in memory.
  await Promise.all([pecline(dicom), pytorch([dicom[0]])]);
  printFigures({
    dicom: await race(dicom, 3),
    png100: await race([folderOfPngs(100)], 1),
    png1000: await race([folderOfPngs(1000)], 1),
    firstPictureMs: await firstPictureMs(),
  });
} finally {
  rmSync(scratch, { recursive: true });
}
