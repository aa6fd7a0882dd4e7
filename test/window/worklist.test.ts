import { beforeAll, describe, expect, test } from 'vitest';
import { type AppWindow, PATIENTLY } from '#test/support/window.ts';
import { button, caseRows, choose, goTo, openCase, openPhantoms } from './screen.ts';
import { press, setDoubts, untilListed, untilSaid, untilShown } from './screen.ts';

// One window goes through these in order. The first two cases are doubtful, and the other four confident.
let window: AppWindow;
let ids: string[];
let rows;

const methodOf = async (imageId: string) => (await window.call('history', { imageId }))[0]?.method;

beforeAll(async () => {
  ({ window, rows } = await openPhantoms(6));
  rows.sort((a, b) => b.name.localeCompare(a.name));
  ids = rows.map(({ id }) => id);
  const reasons = [['wide-band', 'two-edges'], ['unfamiliar']] as const;
  await setDoubts(
    window,
    ids.map((id, i) => [id, [...(reasons[i] ?? [])]]),
  );
});

describe('the worklist', () => {
  test('puts the most doubtful first, and says why', async () => {
    const [first, second, third] = await caseRows(window).allInnerTexts();
    expect(first).toContain('Wide band · Two candidate edges');
    expect(second).toContain('Unlike the training images');
    expect(third).toContain('Confident');
  });

  test('filters and sorts, and opens the first case of a list that lacks the open one', async () => {
    await openCase(window, ids[0]);
    await choose(window, 'Show', 'confident');
    await untilListed(window, ids.slice(2));
    await untilShown(window, ids[2]);
    await choose(window, 'Show', 'todo');
    await choose(window, 'Order', 'name');
    await untilListed(window, ids.toReversed());
    await choose(window, 'Order', 'doubt');
    await untilListed(window, ids);
  });

  test('searches from the keyboard, where letters are text and not commands', async () => {
    await press(window, '/');
    await window.page.keyboard.type('synthetic-0002 lmlo');
    const { id } = rows.find(({ name }) => name === 'SYNTHETIC-0002-LMLO.dcm');
    await untilListed(window, [id]);
    await press(window, 'Enter');
    await untilShown(window, id);
    expect(await methodOf(id)).toBeUndefined();

    await press(window, '/');
    await window.page.keyboard.type("%' OR 1 --");
    await untilSaid(window, 'Nothing in “To do” matches.');
    await press(window, 'Escape');
    await untilListed(window, ids);
  });

  test('steps with J and K, and back to a case that was just signed', async () => {
    await openCase(window, ids[1]);
    await press(window, 'j');
    await untilShown(window, ids[2]);
    await press(window, 'k', 'k');
    await untilShown(window, ids[0]);
    await press(window, 'Enter');
    await untilShown(window, ids[1]);
    await untilListed(window, ids.slice(1));
    await press(window, 'k');
    await untilShown(window, ids[0]);
  });

  test('can be reached by Tab, and then takes the arrows', async () => {
    await openCase(window, ids[1]);
    await press(window, '/', 'Tab', 'Tab', 'Tab', 'ArrowDown');
    await untilShown(window, ids[2]);
  });

  test('hides every patient and file name with one key', async () => {
    const text = () => window.page.locator('body').innerText();
    expect(await text()).toContain('SYNTHETIC-');
    await press(window, 'ControlOrMeta+Shift+p');
    await expect.poll(text, PATIENTLY).not.toContain('SYNTHETIC-');
    expect(await window.page.title()).toBe('Pecline');
    await press(window, 'ControlOrMeta+Shift+p');
  });

  test('has a sheet of keys, behind which no key acts', async () => {
    await openCase(window, ids[1]);
    await press(window, '?');
    const sheet = window.page.getByRole('dialog', { name: 'Keys' });
    expect(await sheet.innerText()).toMatch(/Next case\s+J/);
    await press(window, 'j', 'Escape');
    await sheet.waitFor({ state: 'detached' });
    expect(await window.page.getByRole('listbox').getAttribute('aria-activedescendant')).toBe(ids[1]);
  });
});

describe('the grid', () => {
  const untilSignable = (name: RegExp) => button(window, name).and(window.page.locator(':enabled')).waitFor();

  test('signs nothing that is doubtful, or whose outline is hidden', async () => {
    await goTo(window, 'Grid');
    await choose(window, 'Show', 'all');
    await untilSignable(/^Sign 4 cases/);
    expect(await window.page.getByRole('list', { name: 'Cases' }).getByRole('listitem').count()).toBe(6);
    await press(window, 'l');
    expect(await button(window, /^Sign 4 cases/).isDisabled()).toBe(true);
    await choose(window, 'Show', 'confident');
    await untilSignable(/^Sign 4 cases/);
  });

  test('keeps a case left for a closer look while it is opened', async () => {
    await press(window, 'ArrowRight', 'ArrowRight', 'Space', 'o');
    await untilShown(window, ids[3]);
    await press(window, 'ControlOrMeta+2');
    await untilSignable(/^Sign 3 cases/);
  });

  test('signs the rest of the page with one key, recorded as a batch', async () => {
    await press(window, 'Enter');
    await untilSaid(window, 'Signed 3 cases as a batch.');
    const methods = await Promise.all(ids.map(methodOf));
    expect(methods).toEqual(['accepted', undefined, 'batch', undefined, 'batch', 'batch']);
  });
});

test('Enter goes down a list that signing does not empty, and the last case ends the work', async () => {
  await goTo(window, 'Read');
  await openCase(window, ids[1]);
  await choose(window, 'Show', 'all');
  await untilListed(window, ids);
  for (const id of ids.slice(2, 5)) {
    await press(window, 'Enter');
    await untilShown(window, id);
  }
  await untilSaid(window, '6 signed · 0 to do');
});

test('every control on every screen has a name', async () => {
  const { page } = window;
  for (const tab of await page.getByRole('navigation').getByRole('button').all()) {
    await tab.click();
    await page.getByRole('main', { name: await tab.innerText() }).waitFor();
    const tree = await page.locator('body').ariaSnapshot();
    expect(tree).toContain('- button "');
    expect(tree).not.toMatch(
      /- (button|checkbox|combobox|listbox|searchbox|slider|spinbutton|switch|textbox)(?! ")/,
    );
  }
  expect(window.errors).toEqual([]);
});
