import { expect, vi } from 'vitest';
import { Project } from '#project/project.ts';
import type { ReviewReason } from '#shared/contract/prediction.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';
import { scratch } from '#test/support/scratch.ts';
import { type AppWindow, openWindow, PATIENTLY } from '#test/support/window.ts';

export const caseRows = ({ page }: AppWindow) =>
  page.getByRole('listbox', { name: 'Cases' }).getByRole('option');

const idsListed = (window: AppWindow) => caseRows(window).evaluateAll((rows) => rows.map(({ id }) => id));

/** The case whose picture is on screen. */
export async function caseShown({ page }: AppWindow) {
  return (await page.locator('[data-testid=viewer][data-image-id]').getAttribute('data-image-id'))!;
}

export async function untilShown({ page }: AppWindow, imageId: string) {
  await page.locator(`[data-testid=viewer][data-image-id="${imageId}"]`).waitFor();
}

export const untilListed = (window: AppWindow, ids: string[]) =>
  vi.waitFor(async () => expect(await idsListed(window)).toEqual(ids), PATIENTLY);

export async function untilOutlined(window: AppWindow, count: number) {
  const outlined = async () =>
    (await window.call('worklist', {})).rows.filter(({ finding }) => finding).length;
  await vi.waitUntil(async () => (await outlined()) === count, PATIENTLY);
  const { rows } = await window.call('worklist', { filter: 'todo' });
  await untilListed(
    window,
    rows.map(({ id }) => id),
  );
  return rows;
}

/** A window on a project of phantoms, all outlined. The first six are MLO views, right then left for each patient. */
export async function openPhantoms(count: number, env: Record<string, string> = {}) {
  const folder = scratch();
  await writePhantoms(folder, count);
  const window = await openWindow({ paths: [folder], env });
  return { window, folder, rows: await untilOutlined(window, count) };
}

/** Sets what the model is taken to have said of each image, so that no test rests on the starter model's doubts. */
export async function setDoubts(window: AppWindow, reasonsById: [string, ReviewReason[]][]) {
  const project = Project.open((await window.call('project'))!.folder);
  for (const [i, [id, reviewReasons]] of reasonsById.entries()) {
    const doubts = { doubt: reasonsById.length - i, needsReview: reviewReasons.length > 0, reviewReasons };
    project.database.write(() =>
      project.predictions.save(id, { ...project.predictions.get(id)!, ...doubts }),
    );
  }
  project.close();
  await untilListed(
    window,
    reasonsById.map(([id]) => id),
  );
}

export const button = ({ page }: AppWindow, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });

export const untilSaid = ({ page }: AppWindow, text: string | RegExp) =>
  page.getByText(text).first().waitFor();

export async function press({ page }: AppWindow, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function openCase(window: AppWindow, imageId: string) {
  await window.page.locator(`[id="${imageId}"]`).click();
  await untilShown(window, imageId);
}

export async function choose({ page }: AppWindow, label: string, value: string) {
  await page.getByRole('combobox', { name: label }).selectOption(value);
}

export async function goTo({ page }: AppWindow, screen: string) {
  await page.getByRole('navigation').getByRole('button', { name: screen, exact: true }).click();
}

/** Chooses an item of a native menu. */
export async function chooseInMenu({ app }: AppWindow, menu: string, ...labels: string[]) {
  const click = () =>
    app.evaluate(
      ({ Menu }, path) => {
        let item = Menu.getApplicationMenu()?.items.find(({ label }) => label.replace('&', '') === path[0]);
        for (const label of path.slice(1)) item = item?.submenu?.items.find((each) => each.label === label);
        if (item?.enabled) item.click();
        return item?.enabled;
      },
      [menu, ...labels],
    );
  await vi.waitUntil(click, PATIENTLY);
}

/** Drops files on the window as the operating system does. */
export async function drop({ page }: AppWindow, files: string[]) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}
