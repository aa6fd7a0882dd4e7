import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { roomOf } from '#test/review/room.ts';
import { scratch } from '#test/support/scratch.ts';
import { type AppWindow, PATIENTLY } from '#test/support/window.ts';
import { button, choose, chooseInMenu, drop, goTo, openCase, openPhantoms } from './screen.ts';
import { press, untilSaid, untilShown } from './screen.ts';

// One window goes through these in order. Two images are of the first patient, and one of the second.
let window: AppWindow;
let [imageId, lead] = ['', ''];

const section = (name: string) => window.page.getByRole('region', { name, exact: true });

async function addReader(name: string, role: string) {
  await button(window, 'Add a reader').click();
  await window.page.getByRole('textbox', { name: 'Name' }).fill(name);
  await choose(window, 'Role', role);
  await button(window, 'Save').click();
}

async function switchTo(name: string) {
  const { readers } = (await window.call('project'))!;
  await press(window, 'ControlOrMeta+u', String(1 + readers.findIndex((reader) => reader.name === name)));
  await window.page.getByRole('banner').getByRole('button', { name, exact: true }).waitFor();
}

beforeAll(async () => {
  const opened = await openPhantoms(3, { PECLINE_CACHE: scratch() });
  window = opened.window;
  imageId = opened.rows.find(({ patientId }) => patientId === 'SYNTHETIC-0001')!.id;
  lead = (await window.call('project'))!.reader.name;
});

test('the window outlines images with no TensorFlow installed, and says how', async () => {
  expect(await window.page.locator('[data-phase=ready]').innerText()).toMatch(/^Web(Assembly|GPU)/);
});

describe('readers', () => {
  test('a lead adds readers and asks for two reads', async () => {
    await goTo(window, 'Readers');
    await untilSaid(window, /who can open this project is up to the operating system/);
    await addReader('Ana <i>', 'annotator');
    await addReader('Ben', 'radiologist');
    await addReader('ben', 'lead');
    await window.page
      .getByRole('alert')
      .getByText(/already/)
      .waitFor();
    await press(window, 'Escape');
    await window.page.getByRole('spinbutton', { name: /Independent reads/ }).fill('2');
    await press(window, 'Enter');
    await expect.poll(async () => (await window.call('project'))!.protocol.readsPerImage, PATIENTLY).toBe(2);
  });

  test('an annotator can manage nothing, whatever the page asks', async () => {
    await switchTo('Ana <i>');
    await goTo(window, 'Readers');
    expect(await window.page.getByRole('switch', { name: /Read blind/ }).isDisabled()).toBe(true);
    await expect(window.call('setProtocol', { blind: false })).rejects.toThrow(/takes a lead/);
  });

  test('the second reader is sent nothing of the first read before signing', async () => {
    await goTo(window, 'Read');
    await openCase(window, imageId);
    await press(window, 'Enter');
    await untilSaid(window, '1 signed · 2 to do');

    await switchTo('Ben');
    await openCase(window, imageId);
    await untilSaid(window, /others hidden/);
    const asked = ['case', 'history', 'overlay'] as const;
    const answers = await Promise.all(asked.map((name) => window.call(name, { imageId })));
    expect(JSON.stringify([answers, (await window.call('agreement')).cases])).not.toContain('Ana');
  });

  test('a disagreement goes to a radiologist, who settles it', async () => {
    const room = roomOf(window);
    const { prediction } = await room.shown();
    const edge = visibleEdge(prediction);
    const { x, y } = edge[edge.length >> 1];
    await room.click({ x: x + (prediction.chestWall === 'left' ? 200 : -200), y });
    await press(window, 'Enter');
    await button(window, 'Adjudicate 1 case').click();
    await untilShown(window, imageId);
    await section('Status').getByText('Readers disagree').waitFor();
    await press(window, '1', 'Enter');
    await expect
      .poll(async () => (await window.call('case', { imageId })).final, PATIENTLY)
      .toMatchObject({
        basis: 'adjudication',
        outline: { x: prediction.x },
      });
  });

  test('the agreement page compares them, and leads to the case and its history', async () => {
    await goTo(window, 'Agreement');
    const [{ dice, distanceMm, biasMm }] = (await window.call('agreement')).pairs;
    const figures = [dice!.toFixed(3), `${distanceMm!.toFixed(2)} mm`];
    await section('Reader against reader').waitFor();
    const cells = await section('Reader against reader').getByRole('cell').allInnerTexts();
    expect(cells).toEqual(['Ana <i>', 'Ben', '1', '100%', ...figures, `${biasMm!.toFixed(2)} mm`]);
    expect(await section('Reader against the model').innerText()).toMatch(/Ben\s+The model\s+1/);
    const [, times, ...ofCase] = await section('Case by case').getByRole('cell').allInnerTexts();
    expect(times).toMatch(/^Ana <i> [\d.]+ s, Ben [\d.]+ s$/);
    expect(ofCase).toEqual(figures);

    await section('Case by case').getByRole('cell').getByRole('button').click();
    await untilShown(window, imageId);
    await press(window, 'ControlOrMeta+Shift+h');
    const signers = window.page.getByRole('dialog').getByRole('article').getByRole('heading');
    await expect.poll(() => signers.allInnerTexts(), PATIENTLY).toEqual(['Ben', 'Ben', 'Ana <i>']);
    await press(window, 'Escape');
  });
});

describe('the project screen', () => {
  let files: string;
  const file = (name: string) => join(files, name);

  async function run(action: string | RegExp, answers: string[], outcome: string | RegExp) {
    await goTo(window, 'Project');
    await window.answerDialogs(...answers);
    await button(window, action).click();
    await untilSaid(window, outcome);
  }

  beforeAll(async () => {
    files = scratch();
    await switchTo(lead);
  });

  test('verifies, backs up and exports the audit trail', async () => {
    await run('Verify', [], 'Everything is intact.');
    await run('Back up…', [file('all.pecline-backup')], 'Backed up 3 images');
    await run('Export the audit trail…', [file('audit.jsonl')], /Exported \d+ audit entries/);
    expect(readFileSync(file('audit.jsonl'), 'utf8')).toContain(imageId);
  });

  test('hands out a batch, and merges the labels that come back', async () => {
    const { folder } = (await window.call('project'))!;
    await run('Hand out 2 images…', [file('batch.pecline-bundle')], 'Bundled 2 images');
    await window.answerDialogs(file('elsewhere'));
    await chooseInMenu(window, 'File', 'New project…');
    await untilSaid(window, 'No images yet');
    await drop(window, [file('batch.pecline-bundle')]);
    await window.page.locator('[data-image-id] [data-layer=band]').waitFor();
    await press(window, 'Enter');
    await untilSaid(window, '1 signed · 1 to do');
    await run('Return labels…', [file('back.pecline-bundle')], 'Bundled 1 label');

    await drop(window, [folder]);
    await expect.poll(() => window.page.title(), PATIENTLY).not.toBe('elsewhere – Pecline');
    await run('Merge a bundle…', [file('back.pecline-bundle')], 'Merged 0 new images and 1 new label.');
  });

  test('refuses a damaged bundle, and says so', async () => {
    const bytes = readFileSync(file('batch.pecline-bundle'));
    writeFileSync(file('cut.pecline-bundle'), bytes.subarray(0, bytes.length >> 1));
    await press(window, 'Escape');
    await drop(window, [file('cut.pecline-bundle')]);
    expect(await window.page.getByRole('alert').innerText()).toMatch(/damaged/);
  });

  test('purges a patient only once that is typed out', async () => {
    await window.page.getByRole('searchbox', { name: 'Patient to purge' }).fill('synthetic-0001');
    await button(window, 'Purge this patient…').first().click();
    const dialog = window.page.getByRole('dialog');
    await dialog.getByText('SYNTHETIC-0001', { exact: true }).waitFor();
    expect(await button(window, 'Purge for good').isDisabled()).toBe(true);
    await dialog.getByRole('textbox').fill('purge');
    await button(window, 'Purge for good').click();
    await untilSaid(window, 'Purged 2 images');
    expect((await window.call('worklist', {})).rows).toMatchObject([{ patientId: 'SYNTHETIC-0002' }]);
  });

  test('restores the backup as a new project', async () => {
    await window.answerDialogs(file('all.pecline-backup'), file('restored'));
    await button(window, 'Restore…').click();
    await expect.poll(() => window.page.title(), PATIENTLY).toBe('restored – Pecline');
    expect(await window.call('history', { imageId })).toHaveLength(3);
    expect(window.errors).toEqual([]);
  });
});
