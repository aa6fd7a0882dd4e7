import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFileBytes } from '#exchange/dicom/part10.ts';
import { freePort, hasOrthanc, LOOPBACK, startOrthanc } from '#test/support/orthanc.ts';
import { scratch } from '#test/support/scratch.ts';
import { openWindow, PATIENTLY } from '#test/support/window.ts';
import { goTo, untilOutlined, untilShown } from '#test/window/screen.ts';
import { filesIn, mammogram } from './site.ts';

test.skipIf(!hasOrthanc)(
  'a study is fetched from a PACS, signed, sent back and exported, all in the window',
  async () => {
    const port = await freePort();
    const orthanc = await startOrthanc(port);
    await orthanc.upload(
      mammogram(1, { PatientName: 'Zebedee^Quintina', StudyDescription: '<b>Screening</b>' }),
    );
    const window = await openWindow();
    const { page } = window;
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const fill = (label: string, text: string | number) =>
      page.getByLabel(new RegExp(`^${label}`)).fill(String(text));
    const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
    await window.answerDialogs(join(scratch(), 'project'));
    await page.getByRole('button', { name: /new project/i }).click();

    await goTo(window, 'PACS');
    await see('Not listening');
    await press('Add a peer');
    await fill('Name', 'Archive');
    await fill('AE title', 'ARCHIVE');
    await fill('Host', LOOPBACK);
    await fill('Port', orthanc.peer.port);
    await press('Save');
    await press('Test');
    await see('Archive answered.');

    await fill('Patient name', 'Zebedee');
    await press('Search');
    await see('<b>Screening</b>');
    await press('Retrieve');
    await see('Turn receiving on first.');
    await page.getByRole('switch', { name: 'Receive images' }).click();
    await fill('Listen on', LOOPBACK);
    await fill('Own port', port);
    await press('Apply');
    await press('Retrieve');
    await see('1 received');

    await goTo(window, 'Read');
    const [{ id }] = await untilOutlined(window, 1);
    await untilShown(window, id);
    await page.keyboard.press('ControlOrMeta+Shift+e');
    await press('Send');
    await see('has its final label');
    await press('Cancel');
    await page.keyboard.press('Enter');
    await expect.poll(async () => (await window.call('case', { imageId: id })).label, PATIENTLY).toBeTruthy();

    await orthanc.kill();
    await goTo(window, 'PACS');
    await press('Send all now…');
    await press('Send');
    await see('PACS: 1 not sent');
    await orthanc.start();
    await see('1 sent, 0 waiting, 0 failed');
    const [sent] = await orthanc.instances({ Modality: 'PR' });
    expect(readFileBytes(await orthanc.download(sent), 'header').ContentLabel).toBe('PECTORAL_READER');

    const out = join(scratch(), 'data set');
    await window.answerDialogs(out);
    await page.keyboard.press('ControlOrMeta+e');
    await see('De-identify');
    await press('Export…');
    await see('Exported 1 image.');
    expect(filesIn(out).join()).toMatch(/^images\/([a-z-]+)\.png,manifest\.csv,masks\/\1\.png$/);
    expect(window.errors).toEqual([]);
  },
);
