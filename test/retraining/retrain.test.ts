import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { decodeModel } from '#engine/model/model-file.ts';
import { EngineProcess } from '#engine/process/engine-process.ts';
import type { RetrainingOutcome } from '#shared/contract/models.ts';
import { listed, newProject, problemsOf, put, reading } from '#test/project/fixtures.ts';
import { cliPath, pecline } from '#test/support/cli.ts';
import { scratch } from '#test/support/scratch.ts';
import { Predictor } from '#workstation/predictor.ts';
import { readCheckpoint } from '#workstation/retraining/checkpoint.ts';
import { Workstation } from '#workstation/workstation.ts';
import { patientsIn, phantomSite } from './site.ts';

const STEPS = 45;
const PATIENTLY = { timeout: 150_000, interval: 100 };
const [trained, tested] = [
  [...patientsIn('train', 9), ...patientsIn('validation', 2)],
  patientsIn('test', 2),
];

const accepted = patientsIn('train', 10)[9];

const folder = join(scratch(), 'project');
const station = new Workstation({
  startPredictor: (onState, modelPath) => new Predictor({ onState, modelPath }),
});
let ids: Record<string, string>;
let starterId: string;
let first: RetrainingOutcome;
let labelsBefore: unknown;

const labels = () => Object.values(ids).map((id) => station.project.labels.bodiesOf(id));
const proposer = async () => (await station.call('case', { imageId: ids.unsigned })).prediction?.modelId;
const partsOf = (id: string) => decodeModel(readFileSync(station.project.models.pathOf(id))).parts;
const stateNow = async () => (await station.call('retrainingState')).state;

beforeAll(async () => {
  await station.call('createProject', undefined, [folder]);
  await station.call('importImages', undefined, [
    phantomSite([...trained, ...tested], ['unsigned', accepted]),
  ]);
  ids = Object.fromEntries((await listed(station)).map(({ id, patientId }) => [patientId, id]));
  starterId = (await station.call('models')).currentId;
  await station.predictions.settled();
  await station.call('signBatch', {
    proposals: [{ imageId: ids[accepted], modelId: starterId }],
    seconds: 1,
  });
  labelsBefore = labels();
  first = (await station.call('retrain', { steps: STEPS }))!;
}, 400_000);
afterAll(() => station.close());

// One story, in order: each test leaves the project as the next one needs it.
describe('retraining', () => {
  it('promotes a model that has learned the site’s habit, on patients that it did not train on', async () => {
    const { heldOut, test, ...comparison } = first.model.comparison!;
    expect(comparison).toMatchObject({ againstId: starterId, unit: 'mm', verdict: { outcome: 'better' } });
    expect(first).toMatchObject({ promoted: true, model: { version: 2, parentId: starterId } });
    expect([heldOut.corrected!.patients, test.corrected!.patients]).toEqual([11, 2]);
    expect(test.corrected!.candidate.error.value).toBeLessThan(test.corrected!.current.error.value);
    expect(partsOf(first.model.id).boundary!.calibration.images).toBe(12);

    const data = await station.call('modelData', { modelId: first.model.id });
    expect(new Set(data.map(({ imageId }) => imageId))).toEqual(
      new Set([...trained, accepted].map((patient) => ids[patient])),
    );
    expect(await station.call('retrainingState')).toMatchObject({ state: 'idle', newCorrections: 0 });
  });

  it('shows a label that was accepted as proposed apart, and as a case that got worse', async () => {
    const apart = first.model.comparison!.heldOut.accepted!;
    expect(apart).toMatchObject({
      images: 1,
      current: { error: { value: expect.closeTo(0, 2), interval: null } },
    });
    expect(await station.call('worseCases', { modelId: first.model.id })).toContainEqual(
      expect.objectContaining({
        imageId: ids[accepted],
        asProposed: true,
        candidate: expect.objectContaining({ error: expect.closeTo(apart.candidate.error.value) }),
      }),
    );
  });

  it('tunes both networks', () => {
    const [before, after] = [partsOf(starterId), partsOf(first.model.id)];
    for (const part of ['boundary', 'alternatives'] as const)
      expect(after[part]!.weights).not.toEqual(before[part]!.weights);
  });

  it('refreshes unsigned proposals, also after another process rolls back, and touches no label', async () => {
    await expect.poll(proposer, PATIENTLY).toBe(first.model.id);
    expect(JSON.parse((await pecline(['models', 'rollback', folder])).stdout).currentId).toBe(starterId);
    await expect.poll(proposer, PATIENTLY).toBe(starterId);
    await expect(station.call('rollBackModel')).rejects.toThrow('no earlier model');

    await station.call('promoteModel', { modelId: first.model.id });
    expect(labels()).toEqual(labelsBefore);
    expect(await problemsOf(station)).toEqual([]);
  });

  it('resumes after a kill to the same weights, and does not promote a model that is no better', async () => {
    const args = ['retrain', folder];
    const killed = spawn(process.execPath, [cliPath, ...args, '--steps', `${STEPS}`], { stdio: 'ignore' });
    await expect
      .poll(async () => (await readCheckpoint(station.project))?.legsDone, PATIENTLY)
      .toBeGreaterThan(0);
    expect(await stateNow()).toBe('running-elsewhere');
    await expect(station.call('retrain', {})).rejects.toThrow('being retrained already');
    killed.kill('SIGKILL');
    await once(killed, 'exit');
    expect(await stateNow()).toBe('interrupted');

    const second = JSON.parse((await pecline(args)).stdout);
    expect(second).toMatchObject({ resumed: true, promoted: false, parentId: starterId });
    expect(partsOf(second.id)).toEqual(partsOf(first.model.id));
    // The current model has learned from these patients, so it is judged by what its own folds drew.
    expect(second.comparison).toMatchObject({
      againstId: first.model.id,
      verdict: { outcome: 'worse' },
      heldOut: { corrected: { current: first.model.comparison!.heldOut.corrected!.candidate } },
    });
  }, 400_000);

  it('trains at a low priority, and leaves nothing when it is cancelled', async () => {
    const calls = vi.spyOn(EngineProcess.prototype, 'call');
    const running = station.call('retrain', { minutes: 10 });
    const trainer = () => calls.mock.contexts[calls.mock.calls.findIndex(([name]) => name === 'addExample')];
    await expect.poll(trainer, PATIENTLY).toBeDefined();
    const { pid } = trainer() as EngineProcess;
    expect(getPriority(pid)).toBeGreaterThanOrEqual(10);

    await station.call('cancelRetraining');
    expect(await running).toBeNull();
    expect(() => getPriority(pid)).toThrow('no such process');
    expect(await stateNow()).toBe('idle');
    expect((await station.call('models')).versions).toHaveLength(3);
  });

  it('moves a model to another site as one file that names no patient or image', async () => {
    const file = join(scratch(), 'site.pecline-model');
    expect((await pecline(['models', 'export', folder, 'current', file])).code).toBe(0);
    const bytes = readFileSync(file);
    const secrets = Object.values(ids).flatMap((id) => [id, station.project.images.get(id).patientKey]);
    expect(
      ['stergaard', ...secrets.map((id) => id.slice(0, 12))].filter((word) => bytes.includes(word)),
    ).toEqual([]);

    const { station: other } = await newProject();
    const damaged = put(`${file}.cut`, bytes.subarray(0, -1));
    await expect(other.call('importModel', undefined, [damaged])).rejects.toThrow('checksum');
    const arrived = await other.call('importModel', undefined, [file]);
    expect(arrived).toMatchObject({ id: first.model.id, origin: 'imported', comparison: null });
    expect(await other.call('importModel', undefined, [file])).toEqual(arrived);
    expect((await other.call('models')).currentId).toBe(starterId);

    rmSync(other.project.models.pathOf(arrived.id));
    expect(await problemsOf(other)).toHaveLength(1);
    await expect(other.call('promoteModel', { modelId: arrived.id })).rejects.toThrow('Import it again');
    await other.call('importModel', undefined, [file]);
    expect((await other.call('promoteModel', { modelId: arrived.id })).currentId).toBe(arrived.id);
  });

  it('marks the models that learned from a purged patient, and keeps no outline of theirs', async () => {
    const marks = async () => (await station.call('models')).versions.map(({ purgedImages }) => purgedImages);
    await station.call('purgePatient', { imageId: ids[tested[0]], reason: 'consent-withdrawn' });
    expect(await marks()).toEqual([0, 0, 0]);

    const imageId = ids[trained[0]];
    await station.call('sign', { imageId, reading: reading(40) });
    expect(station.project.models.heldOutCase(first.model.id, imageId)).toBeDefined();
    await station.call('purgePatient', { imageId, reason: 'consent-withdrawn' });
    expect(await marks()).toEqual([1, 1, 0]);
    expect(station.project.models.heldOutCase(first.model.id, imageId)).toBeUndefined();
    const exporting = station.call('exportModel', { modelId: first.model.id }, [join(scratch(), 'model')]);
    await expect(exporting).rejects.toThrow('purged');
    expect(await problemsOf(station)).toEqual([]);
  });
});
