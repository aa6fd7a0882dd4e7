import { beforeAll, expect, it } from 'vitest';
import { Decoder } from '#imaging/decoder.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { defaultDisplay, displayTable } from '#shared/greyscale/display.ts';
import { mean } from '#shared/statistics.ts';
import { PATIENTLY } from '#test/support/window.ts';
import { openPhantoms, roomOf } from './room.ts';

// One window, on a display scaled by a half again, goes through these in order.
let window, page, room, phantoms, proposal, stored;
const zoom = async () => Number((await room.cornerText()).match(/(\d+)% ·/)[1]);
const headings = () => page.locator('[data-pane]').getByRole('heading').allTextContents();
const isRowOf = (pixels, greys) =>
  new Set(greys).size > 10 && Buffer.from(pixels).includes(Buffer.from(greys));
const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
};

beforeAll(async () => {
  ({ window, phantoms } = await openPhantoms([1, 4, 5, 6, 7], {
    switches: ['--force-device-scale-factor=1.5'],
  }));
  [page, room] = [window.page, roomOf(window)];
  await room.open(phantoms[5]);
  proposal = (await room.shown()).prediction;
  const decoder = new Decoder({ threads: 1 });
  stored = await decoder.stored(phantoms[5]);
  await decoder.close();
});

it('draws the proposal and its band where they lie on the image', async () => {
  const [top] = (await room.drawnLine()).split(' ');
  const pane = await page.locator('[data-pane]').boundingBox();
  const [x, y] = await room.placeOf(visibleEdge(proposal)[0]);
  expect(top.split(',').map(Number)).toEqual([expect.closeTo(x - pane.x, 0), expect.closeTo(y - pane.y, 0)]);
  expect(await room.layer('band').count()).toBe(1);
});

it('names the side, view and scale, and the patient until names are hidden', async () => {
  expect(await room.cornerText()).toMatch(/L MLO[^]*SYNTHETIC-0003[^]*0\.250 mm a pixel/);
  await room.press('Control+Shift+P');
  expect(await room.cornerText()).not.toMatch(/SYNTHETIC|Phantom|2025/);
  await room.press('Control+Shift+P');
});

it('shows each stored pixel on one screen pixel at 1:1, under each of the file’s windows and inverted', async () => {
  await page.mouse.move(...(await room.placeOf({ x: 200, y: 500 })));
  await room.press('x');
  await page.locator('[data-detail=full]').waitFor();
  const greys = await room.greys();
  expect([await zoom(), isRowOf(defaultDisplay(stored).pixels, greys)]).toEqual([100, true]);

  await room.press('i');
  expect(mean(await room.greys())).toBeCloseTo(255 - mean(greys), 0);
  await room.press('i');

  await page.getByRole('combobox', { name: 'Window' }).selectOption({ label: 'HARDER' });
  const harder = displayTable(stored.greyscale, stored.greyscale.presets[1]);
  expect(
    isRowOf(
      Uint8Array.from(stored.levels, (level) => harder[level]),
      await room.greys(),
    ),
  ).toBe(true);
  await room.press('Shift+W');
  expect(await room.greys()).toEqual(greys);
  await room.press('f');
});

it('zooms about the pointer, pans and windows, and keeps all that through a change of tool', async () => {
  const [fitted, fittedZoom] = [await room.greys(), await zoom()];
  await room.drag(
    [
      { x: 300, y: 600 },
      { x: 300, y: 500 },
    ],
    'right',
  );
  await expect.poll(async () => mean(await room.greys()), PATIENTLY).toBeGreaterThan(mean(fitted) + 10);

  const [x, y] = await centreOf(room.layer('nipple'));
  const nippleMissed = async (toX, toY) => {
    const [nowX, nowY] = await centreOf(room.layer('nipple'));
    return Math.hypot(nowX - toX, nowY - toY);
  };
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -400);
  await expect.poll(zoom, PATIENTLY).toBeGreaterThan(fittedZoom);
  expect(await nippleMissed(x, y)).toBeLessThan(2);
  await page.mouse.down({ button: 'middle' });
  await page.mouse.move(x - 60, y - 40);
  await page.mouse.up({ button: 'middle' });
  await expect.poll(() => nippleMissed(x - 60, y - 40), PATIENTLY).toBeLessThan(2);

  await page.locator('[data-detail=full]').waitFor();
  const moved = await room.greys();
  await room.press('d', 'h', 'w', 'p');
  expect(await room.greys()).toEqual(moved);
  await room.press('f', 'r');
  expect(await room.greys()).toEqual(fitted);
  expect(await room.draft()).toBeNull();
});

it('has a magnifier, a key for each layer, and one that hides them all until the next case', async () => {
  await page.mouse.move(...(await room.placeOf({ x: 200, y: 300 })));
  await room.press('e', 'm');
  await page.getByTestId('magnifier').locator('[data-layer=heatmap]').waitFor();
  await room.press('m', 'e', 'a', 'b');
  const counts = ['heatmap', 'band', 'alternative'].map((layer) => room.layer(layer).count());
  expect(await Promise.all(counts)).toEqual([0, 0, proposal.alternatives.length]);
  await room.press('a', 'b', 'l', 'Space');
  expect(await page.locator('[data-layer]').count()).toBe(0);
  await room.open(phantoms[1]);
  expect(await room.layer('boundary').count()).toBe(1);
});

it('opens case after case on its muscle once asked to', async () => {
  const fitted = await zoom();
  await room.press('z');
  await room.open(phantoms[5]);
  expect(await zoom()).toBeGreaterThan(fitted);
  const [line, pane] = await Promise.all(
    [room.layer('boundary'), page.locator('[data-pane]')].map((each) => each.boundingBox()),
  );
  expect(line.height / pane.height).toBeCloseTo(0.85, 1);
  await room.press('f');
  expect(await zoom()).toBe(fitted);
});

it('hangs the breasts back to back, with the other one a click away and the other views a key away', async () => {
  const left = await room.imageId();
  await room.press('s');
  await expect.poll(headings, PATIENTLY).toEqual(['R MLO', 'L MLO']);
  await expect.poll(() => room.layer('boundary').count(), PATIENTLY).toBe(2);
  const [a, b] = await Promise.all([0, 1].map((pane) => room.layer('boundary').nth(pane).boundingBox()));
  expect(Math.abs(a.x + a.width - b.x)).toBeLessThan(12);

  const right = page.locator('[data-pane]').first();
  await right.click();
  await expect.poll(room.imageId, PATIENTLY).toBe(await right.getAttribute('data-pane'));
  await room.press('Shift+V');
  await expect.poll(room.imageId, PATIENTLY).toBe(left);
  await room.press('v');
  await expect.poll(headings, PATIENTLY).toEqual(['R CC', 'L CC']);
  await room.press('v');
  await expect.poll(room.imageId, PATIENTLY).toBe(left);
  expect(await room.draft()).toBeNull();
});

it('logs no error through all this', () => {
  expect(window.errors).toEqual([]);
});
