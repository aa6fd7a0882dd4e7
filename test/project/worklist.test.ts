import { describe, expect, test, vi } from 'vitest';
import type { Prediction } from '#shared/contract/prediction.ts';
import type { StartPredictor } from '#workstation/predicting/prediction-queue.ts';
import { dataFolder, draft, importInto, listed, newProject, reading, triangle } from './fixtures.ts';

const until = <T>(check: () => Promise<T>) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
const names = (rows: { name: string }[]) => rows.map(({ name }) => Number(/\d+/.exec(name)![0]));

/** Stands in for the engine where a test must choose the doubts and the timing: a patient's number sets the doubt. */
function scriptedModel(id: string, before = async (_patient: number) => {}): StartPredictor {
  return () => ({
    modelId: async () => id,
    alternativeAt: async () => [45, 0],
    close: () => {},
    async predict(_, { patientId }, { isMlo }): Promise<Prediction> {
      const patient = Number(patientId!.split('-')[1]);
      await before(patient);
      return {
        ...triangle(40),
        bandNear: [38, 0],
        bandFar: [42, 0],
        status: isMlo === false ? 'not-mlo' : 'segmented',
        viewInferred: false,
        alternatives: [],
        evidence: { columns: 2, firstX: 0.5, stepX: 1, costs: Uint8Array.of(0, 9, 255, 0) },
        nipple: null,
        doubt: patient / 2,
        reviewReasons: patient >= 2 ? ['wide-band'] : [],
        needsReview: patient >= 2,
      };
    },
  });
}

async function predicted(count: number) {
  const project = await newProject(count);
  project.station.predictions.use(scriptedModel('first'));
  await until(async () => expect((await listed(project.station)).every(({ finding }) => finding)).toBe(true));
  return project;
}

describe('the worklist', () => {
  test('sorts names as people count, and pages', async () => {
    const { station } = await newProject(12);
    const { rows, total } = await station.call('worklist', { sort: 'name', offset: 8, limit: 3 });
    expect([names(rows), total]).toEqual([[8, 9, 10], 12]);
    expect(await station.call('worklist', { offset: 50 })).toEqual({ rows: [], total: 12 });
  });

  test('searches without regard to case or accents, and takes any text as text', async () => {
    const { station } = await newProject(6);
    expect(names(await listed(station, { search: 'MULLER-1 mlo' }))).toEqual([2, 3]);
    for (const search of ['%', '_', `' OR 1 --`, ':word0'])
      expect(await listed(station, { search })).toEqual([]);
  });

  test('puts the most doubtful first, and its counts are the sizes of its filters', async () => {
    const { station, ids } = await predicted(6);
    await station.call('sign', { imageId: ids[0], reading: reading(40) });
    expect((await listed(station, { sort: 'doubt' })).map(({ doubt }) => doubt)).toEqual([
      1, 1, 0.5, 0.5, 0, 0,
    ]);
    const counts = await station.call('worklistCounts');
    expect(counts).toMatchObject({ all: 6, todo: 5, doubtful: 2, confident: 3, signed: 1 });
    for (const [filter, count] of Object.entries(counts))
      expect(await listed(station, { filter })).toHaveLength(count);
  });
});

describe('predictions', () => {
  test('are made as images come in, and are stored whole', async () => {
    const { station } = await newProject();
    station.predictions.use(scriptedModel('first'));
    await importInto(station, dataFolder(1));
    const [{ id: imageId }] = await listed(station);
    await until(async () =>
      expect((await station.call('case', { imageId })).prediction).toMatchObject({
        modelId: 'first',
        x: [40, 0],
        evidence: { costs: Uint8Array.of(0, 9, 255, 0) },
      }),
    );
  });

  test('begin with the case on screen', async () => {
    const { station, ids } = await newProject(20);
    const order: number[] = [];
    station.predictions.use(scriptedModel('first', async (patient) => void order.push(patient)));
    await station.call('focusCase', { imageId: ids[19] });
    await until(async () => expect(order).toHaveLength(20));
    expect(order.slice(0, 3)).toContain(9);
  });

  test('are refreshed by a new model, except under a label or a draft', async () => {
    const { station, ids } = await predicted(3);
    const label = await station.call('sign', { imageId: ids[0], reading: reading(44) });
    await station.call('saveDraft', { imageId: ids[1], draft: draft(44) });
    station.predictions.use(scriptedModel('second'));
    const models = () => ids.map((id) => station.project.predictions.get(id)?.modelId);
    await until(async () => expect(models()).toEqual(['first', 'first', 'second']));
    expect(await station.call('history', { imageId: ids[0] })).toEqual([label]);
  });

  test('go on past an image that fails, which is tried again when it is opened', async () => {
    const { station, ids } = await newProject(4);
    let broken = true;
    station.predictions.use(
      scriptedModel('first', async (patient) => {
        if (broken && patient === 0) throw new Error('Out of memory.');
      }),
    );
    const outcomes = async () => (await listed(station)).map((row) => row.predictionError ?? row.finding);
    await until(async () =>
      expect(await outcomes()).toEqual(['Out of memory.', 'Out of memory.', 'segmented', 'segmented']),
    );
    broken = false;
    await station.call('focusCase', { imageId: ids[0] });
    await until(async () => expect((await outcomes())[0]).toBe('segmented'));
  });

  test('follow a view that the reader set while the model was at work', async () => {
    const {
      station,
      ids: [imageId],
    } = await newProject(1);
    const override = vi
      .fn()
      .mockImplementationOnce(() => station.call('overrideView', { imageId, isMlo: false }));
    station.predictions.use(scriptedModel('first', override));
    await until(async () =>
      expect(await station.call('case', { imageId })).toMatchObject({
        view: { source: 'reader' },
        prediction: { status: 'not-mlo' },
      }),
    );
    expect(await station.call('worklistCounts')).toMatchObject({ todo: 0, 'not-mlo': 1 });
  });

  test('are signed in a batch only as they were shown', async () => {
    const { station, ids } = await predicted(4);
    await station.call('saveDraft', { imageId: ids[1], draft: draft(44) });
    await station.call('sign', { imageId: ids[2], reading: reading(44) });
    const proposals = ids.map((imageId, i) => ({ imageId, modelId: i === 3 ? 'older' : 'first' }));
    expect(await station.call('signBatch', { proposals, seconds: 8 })).toEqual({
      signed: [ids[0]],
      skipped: ids.slice(1),
    });
    const { label } = await station.call('case', { imageId: ids[0] });
    expect(label).toMatchObject({ method: 'batch', modelId: 'first', seconds: 2, outline: triangle(40) });
    // The accepted proposal is left out, since it would agree by construction.
    expect((await station.call('agreement')).pairs).toMatchObject([
      { second: null, images: 1, biasMm: expect.closeTo(1, 1) },
    ]);
  });

  test('are never signed in a batch if they need review', async () => {
    const { station, ids } = await predicted(5);
    const proposals = ids.map((imageId) => ({ imageId, modelId: 'first' }));
    expect((await station.call('signBatch', { proposals, seconds: 3 })).skipped).toEqual([ids[4]]);
  });

  test('can be hidden from every call until the reader has signed', async () => {
    const {
      station,
      ids: [imageId],
    } = await predicted(1);
    await station.call('setProtocol', { hideModel: true });
    expect((await station.call('case', { imageId })).prediction).toBeNull();
    expect(await station.call('overlay', { imageId })).toBeNull();
    expect(await listed(station)).toMatchObject([{ finding: null, doubt: null }]);
    await expect(station.call('alternativeAt', { imageId, point: [0, 0] })).rejects.toThrow(/hidden/);
    const proposals = [{ imageId, modelId: 'first' }];
    expect((await station.call('signBatch', { proposals, seconds: 1 })).signed).toEqual([]);

    await station.call('sign', { imageId, reading: reading(44) });
    expect(await station.call('alternativeAt', { imageId, point: [0, 0] })).toEqual([45, 0]);
  });
});
