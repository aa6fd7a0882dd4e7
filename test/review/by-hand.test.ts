import { beforeAll, expect, it } from 'vitest';
import { depthAt } from '#shared/boundary/curve.ts';
import { PATIENTLY } from '#test/support/window.ts';
import { missed, onLine, openPhantoms, roomOf } from './room.ts';

// One window, on one left breast, goes through these in order.
let window, room, phantoms;

beforeAll(async () => {
  ({ window, phantoms } = await openPhantoms([1]));
  room = roomOf(window);
  await room.layer('boundary').waitFor();
});

const readAs = async (name, role) => {
  const { id } = await window.call('saveReader', { name, role });
  await window.call('switchReader', { readerId: id });
  await window.page.getByRole('button', { name }).waitFor();
  await room.open(phantoms[1]);
};

it('lets a reader put the chest wall right, even on the other side', async () => {
  const { prediction: before, facts } = await room.shown();
  const { width } = facts;
  await room.press('Shift+T');
  await room.click({ x: 40, y: 900 });
  const { outline } = await room.draft();
  expect(outline.chestWallX).toBeCloseTo(40, -1);
  expect(missed(outline, onLine(before, 100))).toBe(0);

  await room.press('Shift+T');
  await room.click({ x: width - 2, y: 900 });
  expect(await room.cornerText()).toContain('Flipped for display');
  await room.click({ x: 200, y: 100 });
  expect((await room.draft()).outline).toMatchObject({ chestWall: 'right', chestWallX: width });
  expect(depthAt((await room.draft()).outline, 100)).toBeCloseTo(200, -1);
  await room.press('Shift+Delete');
  expect(await room.draft()).toBeNull();
});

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
  await room.press('c');
  await window.page.keyboard.type('Ada’s doubt');
  await room.press('Enter', 'Enter');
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

it('offers a radiologist the consensus, each read, and signs an edit of one as her own', async () => {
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
  await room.press('1');
  await room.click({ x: 200, y: 300 });
  await room.press('Enter');
  const final = async () => (await window.call('case', { imageId })).final;
  await expect
    .poll(final, PATIENTLY)
    .toMatchObject({ basis: 'adjudication', from: [{ readerName: 'Cy', note: '' }] });
  const { outline } = await final();
  expect([depthAt(outline, 100), depthAt(outline, 300)]).toEqual([
    expect.closeTo(250, -1),
    expect.closeTo(200, -1),
  ]);
});

it('logs no error through all this', () => {
  expect(window.errors).toEqual([]);
});
