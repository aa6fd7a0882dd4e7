import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { decodeModel, encodeModel } from '#engine/model/model-file.ts';
import { writePhantomData } from '#test/support/phantom-data.ts';
import { scratch } from '#test/support/scratch.ts';
import { type AppWindow, openWindow, PATIENTLY } from '#test/support/window.ts';
import { starterModelPath } from '#workstation/models/model-files.ts';
import { button, choose, chooseInMenu, goTo, press, setDoubts, untilSaid, untilShown } from './screen.ts';

// One window goes through these in order, on a labelled image, an unlabelled one and an empty file.
let window: AppWindow;

const firstIn = async (filter: 'todo' | 'signed') => (await window.call('worklist', { filter })).rows[0];

beforeAll(async () => {
  const folder = scratch();
  const [unlabelled] = await writePhantomData(folder, 2);
  rmSync(join(folder, 'masks', `${basename(unlabelled.path, '.dcm')}.png`));
  writeFileSync(join(folder, 'images', 'SYNTHETIC-empty.dcm'), '');
  window = await openWindow({ paths: [folder] });
  await untilSaid(window, 'Imported 2 images.');
  await vi.waitUntil(async () => (await firstIn('todo')).finding, PATIENTLY);
});

test('the grid does not sign an outline that a new model has put in place of the one shown', async () => {
  await setDoubts(window, [[(await firstIn('todo')).id, []]]);
  await goTo(window, 'Grid');
  await expect.poll(() => button(window, /^Sign 1 case/).isEnabled(), PATIENTLY).toBe(true);

  const starter = decodeModel(readFileSync(starterModelPath));
  const history = starter.history.map((stage) => ({ ...stage, seed: stage.seed + 1 }));
  const path = join(scratch(), 'other.pecline-model');
  writeFileSync(path, encodeModel({ ...starter, history }));
  await window.answerDialogs(path);
  await window.call('promoteModel', { modelId: (await window.call('importModel'))!.id });
  await untilSaid(window, 'Redrawn by a new model');
  expect(await button(window, /^Sign 0 cases/).isDisabled()).toBe(true);
});

test.each([
  ['File', 'Last import report', 'The file is empty.'],
  ['Case', 'History…', 'Outlined: imported'],
])('hiding names hides the files’ in %s > %s', async (menu, item, words) => {
  await goTo(window, 'Read');
  await choose(window, 'Show', 'signed');
  await untilShown(window, (await firstIn('signed')).id);
  const dialog = window.page.getByRole('dialog');
  for (const isNamed of [true, false]) {
    await chooseInMenu(window, menu, item);
    await dialog.getByText(words).waitFor();
    expect((await dialog.innerText()).includes('SYNTHETIC-')).toBe(isNamed);
    await press(window, 'Escape');
    await dialog.waitFor({ state: 'detached' });
    await press(window, 'ControlOrMeta+Shift+p');
  }
});
