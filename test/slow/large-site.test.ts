import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { importInto, listed, newProject } from '#test/project/fixtures.ts';
import { patientsIn, phantomSite } from '#test/retraining/site.ts';

it('judges a large site’s model on its validation patients, and learns from none of them', async () => {
  const { station } = await newProject();
  await importInto(station, phantomSite([...patientsIn('train', 6), ...patientsIn('validation', 20)]));
  const lost = (await listed(station)).find(({ patientId }) => patientId === patientsIn('train', 1)[0])!;
  rmSync(station.project.objects.pathOf(lost.id));

  const { model, promoted, skipped } = (await station.call('retrain', { steps: 40, promote: false }))!;
  expect(skipped).toEqual([{ path: lost.name, cause: expect.stringContaining('missing') }]);
  expect(promoted).toBe(false);
  expect(model.comparison).toMatchObject({
    method: 'validation',
    verdict: { outcome: 'better' },
    heldOut: { corrected: { patients: 20 } },
  });
  const data = await station.call('modelData', { modelId: model.id });
  expect(data.map(({ split }) => split)).toEqual(Array(5).fill('train'));
});
