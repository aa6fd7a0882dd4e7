import { basename } from 'node:path';
import { vi } from 'vitest';
import { columnAt } from '#shared/boundary/curve.ts';
import { scratch } from '#test/support/scratch.ts';
import { openWindow, PATIENTLY } from '#test/support/window.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';

export const onLine = (outline, y, offset = 0) => ({ x: columnAt(outline, y) + offset, y });
export const missed = (outline, { x, y }) => Math.abs(columnAt(outline, y) - x);

/** A window on some of the first eight phantoms, once they are outlined. 0 to 5 are MLOs, right then left; 6 and 7 are 4's CCs. */
export async function openPhantoms(chosen, options = {}) {
  const written = await writePhantoms(scratch(), Math.max(...chosen) + 1);
  const window = await openWindow({ paths: chosen.map((index) => written[index].path), ...options });
  await window.page.locator('[data-image-id]').waitFor();
  const outlined = async () => (await window.call('worklist', {})).rows.filter((row) => row.finding);
  await vi.waitUntil(async () => (await outlined()).length === chosen.length, PATIENTLY);
  return { window, phantoms: written.map((phantom) => ({ ...phantom, name: basename(phantom.path) })) };
}

/** Works the reading room as a reader does, at places given in source pixels on an image that fits its pane. */
export function roomOf({ page, call }) {
  const imageId = () => page.getByTestId('viewer').getAttribute('data-image-id');
  const shown = async () => call('case', { imageId: await imageId() });

  /** Worked out here, not asked of the viewer, so that a wrong mapping is caught. */
  async function placeOf({ x, y }) {
    const { facts } = await shown();
    const pane = await page.locator('[data-pane]').boundingBox();
    const scale = Math.min(pane.width / facts.width, pane.height / facts.height);
    return [
      pane.x + pane.width / 2 + (x - facts.width / 2) * scale,
      pane.y + pane.height / 2 + (y - facts.height / 2) * scale,
    ];
  }

  return {
    imageId,
    shown,
    placeOf,
    layer: (name) => page.locator(`[data-layer=${name}]`),
    status: () => page.getByRole('region', { name: 'Status' }).getByRole('heading').textContent(),
    cornerText: () => page.locator('[data-pane]').first().innerText(),
    measure: (name) => page.getByRole('row', { name }).innerText(),
    /** The line on screen, in the pane's pixels. */
    drawnLine: () => page.locator('[data-layer=boundary] polyline').last().getAttribute('points'),
    draft: async () => (await shown()).draft,

    async open({ name }) {
      const { rows } = await call('worklist', { search: name });
      await page.getByRole('combobox').first().selectOption('all');
      await page.locator(`[role=option][id="${rows[0].id}"]`).click();
      await page.locator(`[data-image-id="${rows[0].id}"]`).waitFor();
    },

    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },

    click: async (point, button = 'left') => page.mouse.click(...(await placeOf(point)), { button }),

    async drag([from, ...through], button = 'left') {
      await page.mouse.move(...(await placeOf(from)));
      await page.mouse.down({ button });
      for (const point of through) await page.mouse.move(...(await placeOf(point)), { steps: 3 });
      await page.mouse.up({ button });
    },

    /** The greys of a row of screen pixels at the middle of the pane. */
    greys: (count = 200) =>
      page
        .locator('[data-pane] > canvas')
        .first()
        .evaluate((canvas, length) => {
          const [x, y] = [(canvas.width - length) >> 1, canvas.height >> 1];
          return [...canvas.getContext('2d').getImageData(x, y, length, 1).data].filter(
            (_, i) => i % 4 === 0,
          );
        }, count),
  };
}
