import { beforeAll, describe, expect, it, vi } from 'vitest';
import { Decoder } from '#imaging/decoder.ts';
import { columnAt, depthAt } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { defaultDisplay } from '#shared/greyscale/display.ts';
import { mean } from '#shared/statistics.ts';
import { scratch } from '#test/support/scratch.ts';
import { openWindow, PATIENTLY } from '#test/support/window.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';
import { roomOf } from './room.ts';

// One window, on a display scaled by a half again, goes through these in order.
const switches = ['--force-device-scale-factor=1.5'];
let window, room, phantoms, proposal;
const nameOf = (index) => phantoms[index].path.split(/[/\\]/).at(-1);
const onLine = (outline, y, offset = 0) => ({ x: columnAt(outline, y) + offset, y });
const missed = (outline, { x, y }) => Math.abs(columnAt(outline, y) - x);
const cornerText = () => window.page.locator('[data-pane]').first().innerText();

beforeAll(async () => {
  const folder = scratch();
  phantoms = await writePhantoms(folder, 7);
  window = await openWindow({ paths: [folder], switches });
  room = roomOf(window);
  await window.page.locator('[data-image-id]').waitFor();
  const predicted = async () =>
    (await window.call('worklist', { offset: 0, limit: 9 })).rows.filter((row) => row.finding);
  await vi.waitUntil(async () => (await predicted()).length === 7, PATIENTLY);
  await room.open(nameOf(1));
  proposal = (await room.shown()).prediction;
});

describe('seeing', () => {
  it('draws the proposal and its band where they lie on the image', async () => {
    const [top] = (await room.layer('boundary').locator('polyline').last().getAttribute('points')).split(' ');
    const pane = await window.page.locator('[data-pane]').boundingBox();
    const [x, y] = await room.placeOf(visibleEdge(proposal)[0]);
    expect(top.split(',').map(Number)).toEqual([
      expect.closeTo(x - pane.x, 0),
      expect.closeTo(y - pane.y, 0),
    ]);
    expect(await room.layer('band').count()).toBe(1);
    expect(await cornerText()).toMatch(/L MLO[^]*0\.250 mm a pixel/);
  });

  it('shows each stored pixel on one screen pixel at 1:1, and inverts them', async () => {
    const decoder = new Decoder({ threads: 1 });
    const { pixels } = defaultDisplay(await decoder.stored({ path: phantoms[1].path, name: nameOf(1) }));
    await decoder.close();
    await room.press('x');
    await window.page.locator('[data-detail=full]').waitFor();
    const greys = await room.greys();
    expect(new Set(greys).size).toBeGreaterThan(10);
    expect(Buffer.from(pixels).includes(Buffer.from(greys))).toBe(true);
    await room.press('i');
    expect(mean(await room.greys())).toBeCloseTo(255 - mean(greys), 0);
    await room.press('i', 'f');
  });

  it('keeps zoom and window through a change of tool', async () => {
    const before = await room.greys();
    await room.drag(
      [
        { x: 300, y: 600 },
        { x: 300, y: 500 },
      ],
      'right',
    );
    await expect.poll(async () => mean(await room.greys()), PATIENTLY).toBeGreaterThan(mean(before) + 10);
    const fitted = await cornerText();
    await window.page.mouse.wheel(0, -300);
    await expect.poll(cornerText, PATIENTLY).not.toBe(fitted);
    const zoomed = await cornerText();
    await room.press('d', 'h', 'p');
    expect((await cornerText()).match(/\d+% .*/)[0]).toBe(zoomed.match(/\d+% .*/)[0]);
    await room.press('f', 'r');
    expect(await room.greys()).toEqual(before);
    expect(await room.draft()).toBeNull();
  });

  it('has a magnifier, a heatmap, and one key that hides every overlay', async () => {
    await room.press('e', 'm');
    await window.page.mouse.move(...(await room.placeOf({ x: 200, y: 300 })));
    await window.page.getByTestId('magnifier').locator('[data-layer=heatmap]').waitFor();
    await room.press('m', 'Space');
    expect(await window.page.locator('[data-layer]').count()).toBe(0);
    await room.press('Space', 'e');
    expect(await room.layer('boundary').count()).toBe(1);
  });

  it('hangs the right breast beside the left, and goes to the one that is clicked', async () => {
    const left = await room.imageId();
    await room.press('s');
    const panes = window.page.locator('[data-pane]');
    await expect
      .poll(() => panes.getByRole('heading').allTextContents(), PATIENTLY)
      .toEqual(['R MLO', 'L MLO']);
    await expect.poll(() => room.layer('boundary').count(), PATIENTLY).toBe(2);
    await panes.first().click();
    await expect.poll(room.imageId, PATIENTLY).toBe(await panes.first().getAttribute('data-pane'));
    await room.press('s', 'v');
    await expect.poll(room.imageId, PATIENTLY).toBe(left);
  });
});

describe('correcting', () => {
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
    await room.press('t');
    await room.click({ x: 50, y: tip });
    expect(Math.abs(visibleEdge((await room.draft()).outline).at(-1).y - tip)).toBeLessThan(12);

    const nippleLine = () => window.page.getByRole('row', { name: /Nipple line/ }).innerText();
    const before = await nippleLine();
    await room.press('p');
    await room.drag([proposal.nipple, { x: proposal.nipple.x - 80, y: proposal.nipple.y }]);
    expect((await room.draft()).nipple.x).toBeCloseTo(proposal.nipple.x - 80, -1);
    await expect.poll(nippleLine, PATIENTLY).toMatch(/mm\s+\d+ to \d+/);
    await expect.poll(nippleLine, PATIENTLY).not.toBe(before);
  });

  it('reopens on the draft after a kill, signs it with its flags, and moves on', async () => {
    await room.press('Shift+L', 'c');
    await window.page.keyboard.type('fold <b>');
    await room.press('Enter');
    await window.page.getByLabel('Why it is left out').selectOption('pacemaker');
    const { id, draft } = await room.shown();
    expect(window.errors).toEqual([]);
    await window.kill();

    window = await openWindow({ home: window.home, switches });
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
      note: 'fold <b>',
    });
    expect(label.seconds).toBeGreaterThan(0);
  });

  it('shows a signed outline with no band or intervals, and does not sign it twice', async () => {
    await room.open(nameOf(1));
    const imageId = await room.imageId();
    expect([await room.status(), await room.layer('band').count()]).toEqual(['Signed', 0]);
    await expect
      .poll(() => window.page.getByRole('row', { name: /Angle/ }).innerText(), PATIENTLY)
      .not.toContain('to');
    await room.press('Enter');
    expect(await window.call('history', { imageId })).toHaveLength(1);
  });

  it('accepts a proposal with one key, and signs "no muscle" with no outline', async () => {
    await room.open(nameOf(2));
    const accepted = await room.shown();
    await room.press('Enter');
    await expect.poll(room.imageId, PATIENTLY).not.toBeOneOf([accepted.id, null]);
    await room.open(nameOf(0));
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
    await room.open(nameOf(6));
    expect((await room.shown()).prediction.status).toBe('not-mlo');
    await room.click({ x: 400, y: 400 });
    expect(await room.draft()).toBeNull();
    await room.press('Shift+M');
    await expect.poll(cornerText, PATIENTLY).toMatch(/MLO\s+view set by a reader/);
    await expect
      .poll(async () => (await room.shown()).prediction?.status, PATIENTLY)
      .toBeOneOf(['segmented', 'no-muscle']);
  });
});

describe('several readers', () => {
  const readAs = async (name, role) => {
    const { id } = await window.call('saveReader', { name, role });
    await window.call('switchReader', { readerId: id });
    await window.page.getByRole('button', { name }).waitFor();
    await room.open(nameOf(5));
  };

  it('lets each draw from nothing in a blind read', async () => {
    await window.call('setProtocol', { readsPerImage: 2, hideModel: true });
    await readAs('Ada', 'lead');
    const imageId = await room.imageId();
    await room.press('Enter');
    await window.page.getByText('Draw the edge first').waitFor();
    expect(await room.status()).toBe('Blind read');
    await room.layer('nipple').waitFor();
    await room.click({ x: 250, y: 100 });
    await room.click({ x: 50, y: 500 });
    expect(depthAt((await room.draft()).outline, 300)).toBeCloseTo(150, -1);
    await room.press('Enter');
    await expect.poll(async () => (await window.call('case', { imageId })).state, PATIENTLY).toBe('partial');

    await readAs('Ben', 'lead');
    await room.layer('nipple').waitFor();
    expect(await window.page.locator('[data-layer=reader], [data-layer=boundary]').count()).toBe(0);
    await room.press('d');
    await room.drag([
      { x: 350, y: 100 },
      { x: 150, y: 500 },
    ]);
    await room.press('p', 'Enter');
    await expect.poll(async () => (await window.call('case', { imageId })).state, PATIENTLY).toBe('disputed');
  });

  it('offers a radiologist the consensus, each read, or an edit of either', async () => {
    await readAs('Cy', 'radiologist');
    const imageId = await room.imageId();
    const choice = (name) => window.page.getByRole('button', { name, pressed: true });
    expect([await room.status(), await room.layer('reader').count()]).toEqual(['Readers disagree', 2]);
    await choice(/Consensus/).waitFor();
    await room.click({ x: 420, y: 200 });
    await window.page.getByText('edited by you').waitFor();
    await window.page.locator('[data-tag="1"]').click();
    await choice(/Ada/).waitFor();
    await room.press('2');
    await choice(/Ben/).waitFor();
    await room.press('Enter');
    const final = async () => (await window.call('case', { imageId })).final;
    await expect
      .poll(final, PATIENTLY)
      .toMatchObject({ basis: 'adjudication', from: [{ method: 'chosen' }] });
    expect(depthAt((await final()).outline, 300)).toBeCloseTo(250, -1);
    expect(window.errors).toEqual([]);
  });
});
