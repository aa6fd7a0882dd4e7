import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pecline } from '#test/support/cli.ts';
import { scratch } from '#test/support/scratch.ts';
import { openWindow } from '#test/support/window.ts';
import { patientsIn, phantomSite } from './site.ts';

const TRAINING = { timeout: 300_000 };

it('suggests retraining, cancels, resumes after a crash, compares, and rolls back', async () => {
  const project = join(scratch(), 'project');
  await pecline(['import', project, phantomSite([...patientsIn('train', 10), ...patientsIn('test', 10)])]);

  const before = await openWindow({ paths: [project] });
  await before.page.getByRole('button', { name: '20 new corrections: retrain?' }).click();
  await before.page.getByRole('button', { name: 'Retrain', exact: true }).click();
  await before.page.getByRole('button', { name: /Retraining · .* left/ }).waitFor();
  await before.page.getByRole('button', { name: 'Cancel' }).click();
  await before.page.getByText('20 new corrections to learn from').waitFor();

  // The screen offers nothing as short as this.
  before.call('retrain', { steps: 45 }).catch(() => {});
  await before.page.getByRole('figure', { name: 'Training loss' }).getByText('fold 2').waitFor(TRAINING);
  expect(before.errors).toEqual([]);
  await before.kill();

  const { page, call, errors } = await openWindow({ paths: [project], home: before.home });
  await page.getByRole('button', { name: 'Retraining was interrupted' }).click();
  await page.getByRole('button', { name: 'Resume', exact: true }).click();
  const comparison = page.getByRole('region', { name: 'Version 2 against version 1' });
  await comparison.getByText('It is better').waitFor(TRAINING);
  await comparison.getByRole('figure', { name: 'Calibration plot' }).locator('canvas').waitFor();
  await comparison.getByText('10 images of 10 patients').waitFor();
  const { versions } = await call('models');
  expect((await call('models')).currentId).toBe(versions[0].id);

  await page.getByRole('button', { name: 'Roll back to version 1' }).click();
  await page.getByRole('row', { name: /Version 1.*Current/ }).waitFor();
  await expect.poll(() => call('engineState'), TRAINING).toMatchObject({ modelId: versions[1].id });
  await page.getByRole('button', { name: 'Promote' }).click();
  await page.getByRole('row', { name: /Version 2.*Current/ }).waitFor();
  expect(errors).toEqual([]);
}, 600_000);
