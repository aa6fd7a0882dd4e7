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
    draft: async () => (await shown()).draft,

    async open(name, filter = 'all') {
      const { rows } = await call('worklist', { filter, search: name, offset: 0, limit: 1 });
      await page.getByRole('combobox').first().selectOption(filter);
      await page.getByRole('listbox').getByText(name).click();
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
