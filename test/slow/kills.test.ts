import { describe, expect, test } from 'vitest';
import { importInto, problemsOf, stationOn } from '#test/project/fixtures.ts';
import {
  killImportsAndSigners,
  killTraining,
  phantomProject,
  retraining,
} from '#test/project/hardship/kills.ts';

describe('after each of 100 kills the project opens, verifies and holds all that was acknowledged', () => {
  test.each(['first', 'second', 'third', 'fourth'])('the %s 20, in import and signing', async (seed) => {
    const { folder, data } = await killImportsAndSigners(20, seed);
    const station = await stationOn(folder);
    const { added, duplicates, labels, refused } = await importInto(station, data);
    expect([duplicates > 0, labels, refused]).toEqual([true, 2 * added, []]);
    expect(await problemsOf(station)).toEqual([]);
  });

  test('20 in retraining, which then runs to its end', async () => {
    const folder = await phantomProject();
    const whole = retraining(folder);
    await whole.says(/Retraining/);
    const began = performance.now();
    expect(await whole.ended).toMatchObject({ code: 0 });
    await killTraining(folder, 20, performance.now() - began);
    expect(await retraining(folder).ended).toMatchObject({ code: 0 });
    expect(await problemsOf(await stationOn(folder))).toEqual([]);
  });
});
