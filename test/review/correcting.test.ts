import { beforeAll, expect, it } from 'vitest';
import { columnAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { measure } from '#shared/boundary/measures.ts';
import { sum } from '#shared/statistics.ts';
import { reading } from '#test/project/readings.ts';
import { openWindow, PATIENTLY } from '#test/support/window.ts';
import { missed, onLine, openPhantoms, roomOf } from './room.ts';

// One window goes through these in order.
let window, room, phantoms, proposal;

beforeAll(async () => {
  ({ window, phantoms } = await openPhantoms([0, 1, 2, 6, 7]));
  room = roomOf(window);
  await room.open(phantoms[1]);
  proposal = (await room.shown()).prediction;
});

it('takes the line through a pin, which can be dragged, removed, undone and redone', async () => {
  const [click, moved] = [onLine(proposal, 200, 40), onLine(proposal, 260, 60)];
  await room.click(click);
  expect(await room.draft()).toMatchObject({ method: 'pinned', pins: [expect.anything()] });
  expect(missed((await room.draft()).outline, click)).toBeLessThan(2);
  await room.drag([click, moved]);
  expect((await room.draft()).pins).toHaveLength(1);
  expect(missed((await room.draft()).outline, moved)).toBeLessThan(2);
  await room.click(moved, 'right');
  expect(await room.draft()).toBeNull();
  await room.press('Control+z', 'Control+z');
  expect(missed((await room.draft()).outline, click)).toBeLessThan(2);
  await room.press('Control+Shift+z', 'Control+Shift+z');
  expect(await room.status()).toBe('Model’s proposal');
});

it('pins from the keyboard alone', async () => {
  await room.press('ArrowUp', 'ArrowRight', 'ArrowRight');
  const { pins } = await room.draft();
  expect(pins.map((pin) => pin.x - columnAt(proposal, pin.y))).toEqual([expect.closeTo(4.6, 0)]);
  await room.press('Delete');
  expect(await room.draft()).toBeNull();
});

it('previews an alternative, and takes one by its key, its tag or its button', async () => {
  const outlineOf = async () => (await room.draft()).outline.x;
  const button = window.page.getByRole('region', { name: 'Alternatives' }).getByRole('button', { name: '3' });
  await button.hover();
  await room.layer('alternative').waitFor();
  expect(await room.draft()).toBeNull();
  await button.click();
  expect(await room.draft()).toMatchObject({ method: 'picked', outline: { x: proposal.alternatives[2] } });
  await room.press('1', 'a');
  expect(await outlineOf()).toEqual(proposal.alternatives[0]);
  await window.page.locator('[data-tag="2"]').click();
  expect(await outlineOf()).toEqual(proposal.alternatives[1]);
  await room.press('a', '0');
  expect(await room.draft()).toBeNull();
});

it('moves the outline the way that the hand goes on the pad, and one undo takes it back', async () => {
  const { x, y, width, height } = await window.page.getByRole('slider').boundingBox();
  const imageId = await room.imageId();
  const areaOf = (columns) => sum(columns.filter((_, row) => proposal.x[row] > proposal.chestWallX));
  const ends = await Promise.all(
    [-3, 3].map((end) => window.call('alternativeAt', { imageId, point: [end, 0] })),
  );
  const [left, right] = ends.map(areaOf).sort((a, b) => a - b);
  expect(right - left).toBeGreaterThan(50);

  await window.page.mouse.move(x + width / 2, y + height / 2);
  await window.page.mouse.down();
  for (const [across, area] of [
    [width + 20, right],
    [-20, left],
  ]) {
    await window.page.mouse.move(x + across, y + height / 2);
    const missedBy = async () => Math.abs(areaOf(((await room.draft())?.outline ?? proposal).x) - area);
    await expect.poll(missedBy, PATIENTLY).toBeLessThan(0.05 * (right - left));
  }
  await window.page.mouse.up();
  await room.press('Control+z');
  expect(await room.draft()).toBeNull();
});

it('shows the measures of the line on screen, and judges it by the chosen rule', async () => {
  await room.click(onLine(proposal, 20, 60));
  const { outline, nipple, band } = await room.draft();
  const { width, adequacy } = measure(outline, { spacing: { x: 0.25, y: 0.25 }, nipple, band });
  const whole = (values) => values.map((value) => Math.abs(value).toFixed(0));
  const shown = async (name) => (await room.measure(name)).match(/\d+/g);
  await expect.poll(() => shown(/Width/), PATIENTLY).toEqual(whole([width.value, ...width.interval]));
  for (const { name, distance } of adequacy) {
    await window.page.getByLabel('Adequacy rule').selectOption({ label: name });
    expect(await shown(/Tip/)).toEqual(whole([distance.value, ...distance.interval]));
  }
});

it('can still undo after a look at another case', async () => {
  await room.open(phantoms[0]);
  await room.open(phantoms[1]);
  await room.press('Control+z');
  expect(await room.draft()).toBeNull();
});

it('drags the line locally, redraws a stretch, sets the tip and moves the nipple', async () => {
  const pulled = onLine(proposal, 100, 30);
  await room.drag([onLine(proposal, 100), pulled]);
  const { outline, method } = await room.draft();
  expect([method, missed(outline, pulled) < 2, missed(outline, onLine(proposal, 400))]).toEqual([
    'dragged',
    true,
    0,
  ]);

  const stroke = [300, 340, 380].map((y) => onLine(proposal, y, 25));
  await room.press('d');
  await room.drag(stroke);
  expect(missed((await room.draft()).outline, stroke[1])).toBeLessThan(2);

  const tip = visibleEdge(proposal).at(-1).y + 90;
  const tipNow = async () => visibleEdge((await room.draft()).outline).at(-1);
  await room.press('t');
  await room.click({ x: 50, y: tip });
  expect(Math.abs((await tipNow()).y - tip)).toBeLessThan(3);
  await room.press('p');
  await room.drag([await tipNow(), { x: 20, y: tip - 40 }]);
  expect(Math.abs((await tipNow()).y - (tip - 40))).toBeLessThan(3);

  const nippleLine = () => room.measure(/Nipple line/);
  const before = await nippleLine();
  await room.drag([proposal.nipple, { x: proposal.nipple.x - 80, y: proposal.nipple.y }]);
  expect((await room.draft()).nipple.x).toBeCloseTo(proposal.nipple.x - 80, -1);
  await expect.poll(nippleLine, PATIENTLY).toMatch(/mm\s+\d+ to \d+/);
  await expect.poll(nippleLine, PATIENTLY).not.toBe(before);
});

it('reopens on the draft after a kill, signs it with its flags, and moves on', async () => {
  await room.press('Shift+L', 'Shift+S', 'Control+z', 'c');
  await window.page.keyboard.type('fold <b>');
  await room.press('Enter');
  await window.page.getByLabel('Why it is left out').selectOption('pacemaker');
  const { id, draft } = await room.shown();
  expect(window.errors).toEqual([]);
  await window.kill();

  window = await openWindow({ home: window.home });
  room = roomOf(window);
  await expect.poll(room.imageId, PATIENTLY).toBe(id);
  expect(await room.status()).toBe('Draft');
  await room.press('Enter');
  await expect.poll(room.imageId, PATIENTLY).not.toBeOneOf([id, null]);
  const { label } = await window.call('case', { imageId: id });
  expect(label).toMatchObject({
    outline: draft.outline,
    method: 'dragged',
    leaveOut: 'pacemaker',
    secondOpinion: false,
    note: 'fold <b>',
  });
  expect(label.seconds).toBeGreaterThan(0);
});

it('shows a signed outline with no band or intervals, and does not sign it twice', async () => {
  await room.open(phantoms[1]);
  const imageId = await room.imageId();
  expect([await room.status(), await room.layer('band').count()]).toEqual(['Signed', 0]);
  await expect.poll(() => room.measure(/Angle/), PATIENTLY).not.toContain('to');
  await room.press('Enter');
  expect(await window.call('history', { imageId })).toHaveLength(1);
});

it('accepts a proposal with one key, and signs "no muscle" with no outline', async () => {
  await room.open(phantoms[2]);
  const accepted = await room.shown();
  await room.press('Enter');
  await expect.poll(room.imageId, PATIENTLY).not.toBeOneOf([accepted.id, null]);
  await room.open(phantoms[0]);
  const empty = await room.imageId();
  await room.press('Shift+N', 'Enter');
  const labelOf = async (imageId) => (await window.call('case', { imageId })).label;
  await expect
    .poll(() => labelOf(empty), PATIENTLY)
    .toMatchObject({ finding: 'no-muscle', method: 'drawn', outline: { x: [] } });
  expect(await labelOf(accepted.id)).toMatchObject({
    method: 'accepted',
    outline: { x: accepted.prediction.x },
  });
});

it('asks the model again when a reader says that an image is an MLO after all', async () => {
  await room.open(phantoms[6]);
  expect((await room.shown()).prediction.status).toBe('not-mlo');
  await room.click({ x: 400, y: 400 });
  expect(await room.draft()).toBeNull();
  await room.press('Shift+M');
  await expect.poll(room.cornerText, PATIENTLY).toMatch(/MLO\s+view set by a reader/);
  await expect
    .poll(async () => (await room.shown()).prediction?.status, PATIENTLY)
    .toBeOneOf(['segmented', 'no-muscle']);
  await window.page
    .getByText('now counts as an MLO')
    .locator('..')
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect.poll(async () => (await room.shown()).prediction?.status, PATIENTLY).toBe('not-mlo');
});

it('offers the model’s new answer for an image that was signed as no MLO, also on coming back', async () => {
  const [{ id: imageId }] = (await window.call('worklist', { search: phantoms[7].name })).rows;
  await window.call('sign', { imageId, reading: reading(44, { finding: 'not-mlo' }) });
  const status = () => window.page.getByRole('region', { name: 'Status' }).innerText();
  await room.open(phantoms[7]);
  await expect.poll(status, PATIENTLY).toMatch(/Signed\s+Not an MLO/);
  await room.press('Shift+M');
  await expect.poll(status, PATIENTLY).toContain('Saved, but not a label');
  await room.open(phantoms[0]);
  await room.open(phantoms[7]);
  expect(await status()).toContain('Saved, but not a label');
  expect(await status()).not.toContain('Not an MLO');
});

it('logs no error through all this', () => {
  expect(window.errors).toEqual([]);
});
