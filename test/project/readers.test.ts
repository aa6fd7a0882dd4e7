import { describe, expect, test } from 'vitest';
import { addReaders, become, draft, listed, newProject, reading, signAs, stationOn } from './fixtures.ts';

async function doubleRead(count = 1) {
  const project = await newProject(count);
  const [ana, ben, rad] = await addReaders(project.station, ['Ana'], ['Ben'], ['Rad', 'radiologist']);
  await project.station.call('setProtocol', { readsPerImage: 2 });
  return { ...project, ana, ben, rad, imageId: project.ids[0] };
}

describe('one reader', () => {
  test('a draft and the case on screen are there after a restart, and signing clears the draft', async () => {
    const {
      station,
      folder,
      ids: [, imageId],
    } = await newProject(2);
    await station.call('focusCase', { imageId });
    await station.call('saveDraft', { imageId, draft: draft(30) });
    await station.close();

    const again = await stationOn(folder);
    expect((await again.call('project'))?.lastImageId).toBe(imageId);
    expect(await again.call('case', { imageId })).toMatchObject({
      draft: draft(30),
      state: 'unread',
      final: null,
    });
    expect(await again.call('worklistCounts')).toMatchObject({ drafts: 1, signed: 0, todo: 2 });
    await again.call('sign', { imageId, reading: reading(31) });
    expect(await again.call('case', { imageId })).toMatchObject({
      draft: null,
      label: reading(31),
      state: 'final',
    });
    expect(await again.call('worklistCounts')).toMatchObject({ drafts: 0, signed: 1, todo: 1 });
  });

  test('signing again appends a revision, and the database refuses to change the first', async () => {
    const {
      station,
      ids: [imageId],
    } = await newProject(1);
    const first = await station.call('sign', { imageId, reading: reading(30) });
    const second = await station.call('sign', { imageId, reading: reading(50) });
    expect(await station.call('history', { imageId })).toEqual([{ ...second, parents: [first.id] }, first]);
    for (const sql of [`UPDATE revisions SET body = ''`, 'DELETE FROM revisions', 'DELETE FROM audit']) {
      expect(() => station.project.database.run(sql)).toThrow('append-only');
    }
  });

  test('an outline that is malformed or empty is refused, and the draft is kept', async () => {
    const {
      station,
      ids: [imageId],
    } = await newProject(1);
    await station.call('saveDraft', { imageId, draft: draft(30) });
    const signing = (y: number[], x: number[]) =>
      station.call('sign', {
        imageId,
        reading: reading(0, { outline: { chestWall: 'left', chestWallX: 0, y, x } }),
      });
    await expect(signing([80, 0], [0, 30])).rejects.toThrow(/ascend/);
    await expect(signing([0, 80], [Number.NaN, 0])).rejects.toThrow(/number/);
    await expect(signing([], [])).rejects.toThrow(/no muscle/);
    expect(await station.call('case', { imageId })).toMatchObject({ draft: draft(30), label: null });
  });

  test('correcting an imported mask replaces it as the ground truth', async () => {
    const {
      station,
      ids: [imageId],
    } = await newProject(1, { '': 40 });
    await station.call('sign', { imageId, reading: reading(42) });
    expect((await station.call('case', { imageId })).final).toMatchObject({
      basis: 'read',
      outline: { x: [42, 0] },
    });
  });

  test('an annotator who disagrees with a lead causes a dispute, not a correction', async () => {
    const {
      station,
      lead,
      ids: [imageId],
    } = await newProject(1);
    const [ana] = await addReaders(station, ['Ana']);
    await signAs(station, lead, imageId, reading(40));
    await signAs(station, ana, imageId, reading(70));
    expect(await station.call('case', { imageId })).toMatchObject({ state: 'disputed', final: null });
  });

  test('asking for a second opinion sends the image to another reader, blind', async () => {
    const {
      station,
      lead,
      ids: [imageId],
    } = await newProject(1);
    const [ana] = await addReaders(station, ['Ana']);
    await signAs(station, ana, imageId, reading(40, { secondOpinion: true }));
    await become(station, lead);
    expect(await station.call('case', { imageId })).toMatchObject({
      state: 'partial',
      others: [],
      final: null,
    });
    expect(await station.call('worklistCounts')).toMatchObject({ todo: 1, flagged: 1 });
  });
});

describe('two reads', () => {
  test('no call shows another’s outline, note or draft before one’s own is signed', async () => {
    const { station, ana, ben, lead, imageId } = await doubleRead();
    await signAs(station, ana, imageId, reading(41.125, { note: 'fold' }));
    await station.call('saveDraft', { imageId, draft: draft(41.125) });
    const everything = async () =>
      JSON.stringify([
        await station.call('case', { imageId }),
        await station.call('history', { imageId }),
        await station.call('overlay', { imageId }),
        await listed(station),
      ]);
    for (const reader of [lead, ben]) {
      await become(station, reader);
      expect(await everything()).not.toMatch(/\[41\.125|fold/);
    }
    expect(await signAs(station, ben, imageId, reading(40))).toMatchObject({ independent: true });
    expect(await everything()).toMatch(/\[41\.125.*fold/);
  });

  test('reads that agree give their consensus, and a lead can ask for more later', async () => {
    const { station, ana, ben, lead, imageId } = await doubleRead();
    await signAs(station, ana, imageId, reading(40));
    expect(await station.call('worklistCounts')).toMatchObject({ todo: 0 });
    await signAs(station, ben, imageId, reading(42));
    expect((await station.call('case', { imageId })).final?.outline.x[0]).toBeCloseTo(41);

    await become(station, lead);
    await station.call('requestReads', { imageId, reads: 3 });
    expect(await station.call('case', { imageId })).toMatchObject({
      state: 'partial',
      others: [],
      final: null,
    });
  });

  test('a dispute follows the thresholds, and different findings are always one', async () => {
    const { station, ana, ben, lead, ids } = await doubleRead(2);
    for (const id of ids) await signAs(station, ana, id, reading(40));
    await signAs(station, ben, ids[0], reading(60));
    await signAs(station, ben, ids[1], reading(40, { finding: 'no-muscle' }));
    await become(station, lead);
    const states = async () => (await listed(station)).map(({ state }) => state);
    await station.call('setProtocol', { minDice: 0 });
    expect(await states()).toEqual(['disputed', 'disputed']);
    await station.call('setProtocol', { maxDistanceMm: 6 });
    expect(await states()).toEqual(['final', 'disputed']);
  });

  test.each([
    ['choose', 60],
    ['consensus', 50],
    ['edit', 55],
  ] as const)('a radiologist settles a dispute by %s, until a read changes', async (kind, width) => {
    const { station, ana, ben, rad, imageId } = await doubleRead();
    const reads = [
      await signAs(station, ana, imageId, reading(40, { leaveOut: 'implant' })),
      await signAs(station, ben, imageId, reading(60)),
    ];
    const decision = { kind, revisionId: reads[1].id, reading: reading(55, { leaveOut: 'implant' }) };
    const adjudicate = () =>
      station.call('adjudicate', { imageId, readIds: reads.map(({ id }) => id), decision });
    await expect(adjudicate()).rejects.toThrow(/takes a radiologist/);
    await become(station, rad);
    await adjudicate();
    const { final } = await station.call('case', { imageId });
    expect(final).toMatchObject({ basis: 'adjudication', leaveOut: 'implant' });
    expect(final?.outline.x[0]).toBeCloseTo(width);

    await signAs(station, ben, imageId, reading(70));
    expect(await station.call('worklistCounts')).toMatchObject({ disputed: 1 });
    await become(station, rad);
    await expect(adjudicate()).rejects.toThrow(/since you opened it/);
  });

  test('adjudication is no way round a blind read', async () => {
    const { station, ana, rad, imageId } = await doubleRead();
    const { id } = await signAs(station, ana, imageId, reading(40));
    await become(station, rad);
    const decision = { kind: 'consensus' } as const;
    await expect(station.call('adjudicate', { imageId, readIds: [id], decision })).rejects.toThrow(
      /still needs/,
    );
  });

  test('agreement is that of the reads made blind', async () => {
    const { station, ana, ben, imageId } = await doubleRead();
    await signAs(station, ana, imageId, reading(40, { seconds: 8 }));
    await signAs(station, ben, imageId, reading(60));
    await signAs(station, ben, imageId, reading(40));
    const { pairs, readers } = await station.call('agreement');
    // The triangles differ by 10 pixels of 0.5 mm on average, and Dice is 2 × 40 / (40 + 60).
    const [dice, distanceMm, biasMm] = [expect.closeTo(0.8, 2), expect.closeTo(5, 0), expect.closeTo(-5, 0)];
    expect(pairs).toEqual([
      { first: 'Ana', second: 'Ben', images: 1, sameFinding: 1, dice, distanceMm, biasMm },
    ]);
    expect(readers[0]).toEqual({ reader: 'Ana', reads: 1, accepted: 0, medianSeconds: 8 });
  });
});

test('only a lead manages, names are unique, and the last lead stays one', async () => {
  const { station, lead, ana, imageId } = await doubleRead();
  await expect(station.call('saveReader', { name: ' ANA ', role: 'lead' })).rejects.toThrow(/already/);
  await expect(station.call('saveReader', { ...lead, role: 'annotator' })).rejects.toThrow(/needs a lead/);
  expect(station.reader.role).toBe('lead');
  await become(station, ana);
  await expect(station.call('saveReader', { ...ana, role: 'lead' })).rejects.toThrow(/takes a lead/);
  await expect(station.call('setProtocol', { blind: false })).rejects.toThrow(/takes a lead/);
  await expect(station.call('purgePatient', { imageId, reason: 'wrong-import' })).rejects.toThrow(
    /takes a lead/,
  );
});
