import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitOf } from '#project/patients.ts';
import { digestOfText } from '#project/digest.ts';
import { range } from '#shared/statistics.ts';
import { addReaders, become, draft, newProject, reading, signAs } from '#test/project/fixtures.ts';
import { lessonsIn, stillStands } from '#workstation/retraining/lessons.ts';
import { drawsFrom, heldOutIn, planFor, trainedIn } from '#workstation/retraining/plan.ts';

function lesson(image: number, person: number, asProposed = false) {
  const patient = digestOfText(`${person}`);
  return { imageId: `${image}`, revisionIds: [], patient, split: splitOf(patient), asProposed };
}

describe('what is learned from', () => {
  it('is final signed labels, and never a draft, a left-out image or another view', async () => {
    const { station, ids } = await newProject(7);
    const sign = (i: number, changes = {}) =>
      station.call('sign', { imageId: ids[i], reading: reading(40, changes) });
    await sign(0);
    await sign(1, { method: 'accepted' });
    await sign(2, { finding: 'no-muscle' });
    await sign(3, { finding: 'not-mlo' });
    await sign(4, { leaveOut: 'implant' });
    await sign(5, { secondOpinion: true });
    await station.call('saveDraft', { imageId: ids[6], draft: draft(40) });

    const lessons = await lessonsIn(station.project);
    expect(new Map(lessons.map(({ imageId, asProposed }) => [imageId, asProposed]))).toEqual(
      new Map([0, 1, 2].map((i) => [ids[i], i === 1])),
    );
    expect(await station.call('retrainingState')).toEqual({
      state: 'idle',
      newCorrections: 2,
      suggested: false,
    });
  });

  it('names every reader’s label, and lapses when one is corrected', async () => {
    const { station, ids, lead } = await newProject(1, { ana: 40, ben: 41 });
    const [before] = await lessonsIn(station.project);
    expect(before.revisionIds).toHaveLength(2);
    expect(stillStands(station.project, before)).toBe(true);
    await signAs(station, lead, ids[0], reading(50));
    expect(stillStands(station.project, before)).toBe(false);
  });

  it('is suggested at 20 corrections, and takes a lead and some labels', async () => {
    const { station } = await newProject(20, { ana: 40 });
    expect(await station.call('retrainingState')).toMatchObject({ newCorrections: 20, suggested: true });
    await become(station, (await addReaders(station, ['Bo']))[0]);
    await expect(station.call('retrain', {})).rejects.toThrow('takes a lead');

    const empty = await newProject(1);
    await expect(empty.station.call('retrain', {})).rejects.toThrow('nothing to learn from');
    expect(await empty.station.call('retrainingState')).toMatchObject({ state: 'idle' });
  });
});

describe('the plan', () => {
  it('never trains on a test patient, nor on one that the same fold holds out', async () => {
    const images = fc.array(fc.tuple(fc.nat(400), fc.boolean()), {
      minLength: 1,
      maxLength: 700,
      size: 'max',
    });
    await fc.assert(
      fc.property(images, (drawn) => {
        const lessons = drawn.map(([person, asProposed], i) => lesson(i, person, asProposed));
        fc.pre(lessons.some(({ split }) => split !== 'test'));
        const plan = planFor(lessons);
        expect([...trainedIn(plan), ...heldOutIn(plan)].filter(({ split }) => split === 'test')).toEqual([]);
        for (const { trained, heldOut } of plan.folds) {
          const patients = new Set(trained.map(({ patient }) => patient));
          expect(patients.size).toBeGreaterThan(0);
          expect(heldOut.filter(({ patient }) => patients.has(patient))).toEqual([]);
        }
      }),
    );
  });

  it('holds each of a small site’s patients out once, and a large site’s validation patients alone', () => {
    const [small, large] = [20, 300].map((count) => range(0, count).map((i) => lesson(i, i)));
    const crossed = planFor(small);
    expect(crossed.method).toBe('cross-validation');
    expect(heldOutIn(crossed)).toHaveLength(small.length - crossed.test.length);
    expect(new Set(heldOutIn(crossed))).toEqual(new Set(trainedIn(crossed)));

    const split = planFor(large);
    expect(split.method).toBe('validation');
    expect(trainedIn(split)).toEqual(large.filter((each) => each.split === 'train'));
    expect(heldOutIn(split)).toEqual(large.filter((each) => each.split === 'validation'));
  });

  it('draws a few corrections as often as many acceptances', () => {
    const draws = drawsFrom(range(0, 90).map((i) => lesson(i, i, i >= 10)));
    expect(draws.filter((id) => Number(id) < 10)).toHaveLength(draws.length / 2);
  });
});
