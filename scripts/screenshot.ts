// node scripts/run.js script scripts/screenshot.ts: takes the README's picture of the reading room, on phantoms.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchWindow } from '#test/support/launch-window.ts';

const SIGNED = 3;
const SETTLE_MS = 4000;

const home = mkdtempSync(join(tmpdir(), 'pecline-screenshot-'));
const { app, page, call, close } = await launchWindow({ home });
try {
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1500, 920));
  await call('openPhantoms');
  const { reader } = (await call('project'))!;
  await call('saveReader', { ...reader, name: 'Reader 1' });
  while ((await call('worklist', {})).rows.some(({ finding }) => !finding)) await sleep(500);

  const { rows } = await call('worklist', { filter: 'todo' });
  for (const { id } of rows.slice(-SIGNED)) {
    const { modelId } = (await call('case', { imageId: id })).prediction!;
    await call('signBatch', { proposals: [{ imageId: id, modelId }], seconds: 0 });
  }
  await page.locator(`[id="${rows[0].id}"]`).click();
  await page.locator(`[data-image-id="${rows[0].id}"]`).waitFor();
  await page.keyboard.press('s');
  await sleep(SETTLE_MS);
  await page.screenshot({ path: 'docs/images/reading-room.png' });
} finally {
  await close();
  rmSync(home, { recursive: true, force: true });
}
