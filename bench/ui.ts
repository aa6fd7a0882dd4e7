// npm run bench:ui -- [--quick] [--retraining]: how long a reader waits in the real window, on real files. The last line is JSON.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { step } from '#platform/setup/step.ts';
import { padProject } from './support/pad-project.ts';
import { dataFolder, printFigures } from './support/peer.ts';
import { outlinedProject } from './ui/outlined-project.ts';
import { readMany } from './ui/read-many.ts';
import { timeWaits } from './ui/waits.ts';

const USUAL_SIZE = 200;
const LARGE_SIZE = 100_000;
const CASES_IN_A_ROW = 500;

const { quick, retraining } = parseArgs({
  options: { quick: { type: 'boolean' }, retraining: { type: 'boolean' } },
}).values;
const dicomFolder = join(dataFolder, 'dicom-mg');
if (!existsSync(dicomFolder)) {
  console.error('Set PECLINE_DATA to the folder that holds dicom-mg and inbreast.');
  process.exit(2);
}
const dicomFiles = readdirSync(dicomFolder)
  .filter((name) => name.endsWith('.dcm'))
  .map((name) => join(dicomFolder, name));

const home = mkdtempSync(join(tmpdir(), 'pecline-bench-'));
const originals = join(home, 'originals');

function filledTo(size: number): string {
  const folder = join(home, `project-of-${size}`);
  cpSync(originals, folder, { recursive: true });
  padProject(folder, size);
  return folder;
}

async function beyondTheUsual(): Promise<object> {
  const large = await step(`Waits among ${LARGE_SIZE} images`, () => timeWaits(home, filledTo(LARGE_SIZE)));
  const endurance = await step(`${CASES_IN_A_ROW} cases in a row`, async () => {
    // Smaller images among the DICOM files keep this to a minute.
    await outlinedProject(originals, [join(dataFolder, 'inbreast/test/images')]);
    return readMany(home, filledTo(2 * CASES_IN_A_ROW), CASES_IN_A_ROW);
  });
  return { large: { images: LARGE_SIZE, ...large }, endurance };
}

try {
  await step('Importing and outlining', () => outlinedProject(originals, dicomFiles));
  const usual = await step(`Waits among ${USUAL_SIZE} images`, () =>
    timeWaits(home, filledTo(USUAL_SIZE), retraining),
  );
  printFigures({ ...usual, images: USUAL_SIZE, ...(!quick && (await beyondTheUsual())) });
} finally {
  rmSync(home, { recursive: true, force: true });
}
