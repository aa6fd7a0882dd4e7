import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { columnAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { roomOf } from '#test/review/room.ts';
import { scratch } from '#test/support/scratch.ts';
import { type AppWindow, openWindow, PATIENTLY } from '#test/support/window.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';
import { button, caseRows, caseShown, choose, chooseInMenu, drop, openCase } from './screen.ts';
import { press, untilOutlined, untilSaid, untilShown } from './screen.ts';

// A new user's first day, in order.
let window: AppWindow;
let [folder, later] = ['', [] as string[]];
let [accepted, dragged] = ['', ''];
let target;

beforeAll(async () => {
  const paths = (await writePhantoms(scratch(), 5)).map(({ path }) => path);
  [folder, later] = [scratch(), paths.slice(3)];
  paths.slice(0, 3).forEach((path, i) => writeFileSync(join(folder, `IM${i}`), readFileSync(path)));
  writeFileSync(join(folder, 'empty.dcm'), '');
  writeFileSync(join(folder, '<b>cut.dcm'), readFileSync(paths[0]).subarray(0, 50_000));
  window = await openWindow();
});

test('a cancelled dialog changes nothing', async () => {
  await window.answerDialogs([]);
  await button(window, /Open a folder of mammograms/).click();
  expect(await window.call('project')).toBeNull();
});

test('a folder opens, and each image is listed with its line and band', async () => {
  await window.answerDialogs(folder);
  await button(window, /Open a folder of mammograms/).click();
  [accepted, dragged] = (await untilOutlined(window, 3)).map(({ id }) => id);
  await expect
    .poll(() => caseRows(window).locator('g:has(polygon):has(polyline)').count(), PATIENTLY)
    .toBe(3);
  await window.page.locator('[data-layer=band]').waitFor();
});

test('the import report names each unreadable file and its cause', async () => {
  await untilSaid(window, 'Imported 3 images. 2 files could not be read.');
  await button(window, 'See the report').click();
  const report = await window.page.getByRole('dialog', { name: 'Import report' }).innerText();
  expect(report).toMatch(/The file is empty\.\s+\S+empty\.dcm/);
  expect(report).toMatch(/(cut short|truncated|incomplete|ends).*\s+\S+<b>cut\.dcm/i);
  await press(window, 'Escape');
});

test('one outline is accepted and another dragged right', async () => {
  await openCase(window, accepted);
  await press(window, 'Enter');
  await untilShown(window, dragged);

  const room = roomOf(window);
  const { prediction } = await room.shown();
  const y = visibleEdge(prediction).at(-1)!.y / 2;
  const x = columnAt(prediction, y);
  target = { x: x + (prediction.chestWall === 'left' ? 60 : -60), y };
  await room.drag([{ x, y }, target]);
  await press(window, 'Enter');
  await untilSaid(window, '2 signed · 1 to do');
});

test('the labels are there after a kill, and the project reopens by itself', async () => {
  expect(window.errors).toEqual([]);
  await window.kill();
  window = await openWindow({ home: window.home });
  await untilSaid(window, '2 signed · 1 to do');
  expect(await window.call('history', { imageId: accepted })).toMatchObject([{ method: 'accepted' }]);
  const [label] = await window.call('history', { imageId: dragged });
  expect(label.method).toBe('dragged');
  expect(Math.abs(columnAt(label.outline, target.y) - target.x)).toBeLessThan(5);
  await choose(window, 'Show', 'signed');
  await expect.poll(() => caseRows(window).locator('[data-source=label]').count(), PATIENTLY).toBe(2);
});

test.runIf(process.platform === 'linux')(
  'a dead engine restarts, and dropped files are outlined',
  async () => {
    await window.page.locator('[data-phase=ready]').waitFor();
    const main = window.app.process().pid;
    const children = readFileSync(`/proc/${main}/task/${main}/children`, 'utf8').trim().split(' ');
    const engine = children.find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('engine.js'));
    process.kill(Number(engine), 'SIGKILL');

    await choose(window, 'Show', 'todo');
    await drop(window, later);
    await untilOutlined(window, 5);
    await untilSaid(window, '2 signed · 3 to do');
    await window.page.locator('[data-phase=ready]').waitFor();
  },
);

test('the native menus run the same commands, and list recent projects', async () => {
  const { name } = (await window.call('project'))!;
  const shown = await caseShown(window);
  await chooseInMenu(window, 'File', 'Close the project');
  await window.page.getByRole('heading', { name: 'Recent projects' }).waitFor();
  await chooseInMenu(window, 'File', 'Open recent', name);
  await untilShown(window, shown);
});

test('phantoms open in a project of their own, which real images never join', async () => {
  await chooseInMenu(window, 'Help', 'Try it on phantoms');
  await expect.poll(() => window.page.title(), PATIENTLY).toBe('Phantoms – Pecline');
  await untilSaid(window, 'Synthetic phantom');
  await drop(window, [folder]);
  await untilSaid(window, '3 images were here already');
  await untilSaid(window, '2 signed · 3 to do');
  expect(window.errors).toEqual([]);
});
