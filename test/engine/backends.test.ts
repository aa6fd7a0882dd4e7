import { execFileSync } from 'node:child_process';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { Decoder } from '#imaging/decoder.ts';
import { swiftShaderIcdPath } from '#platform/electron-runtime.ts';
import { compareOutlines } from '#shared/boundary/agreement.ts';
import { scratch } from '#test/support/scratch.ts';
import { Predictor } from '#workstation/predictor.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';

let phantom, facts, preview;
beforeAll(async () => {
  vi.stubEnv('VK_ICD_FILENAMES', swiftShaderIcdPath());
  [phantom] = await writePhantoms(scratch(), 1);
  const decoder = new Decoder({ threads: 1 });
  ({ facts, preview } = await decoder.preview({ path: phantom.path, name: 'phantom' }));
  await decoder.close();
});

const open: Predictor[] = [];
const predictorOn = (options = {}) => open[open.push(new Predictor(options)) - 1];
afterEach(() => Promise.all(open.splice(0).map((predictor) => predictor.close())));

it.each(['wasm', 'webgpu'])('draws the same line and band on %s as on TensorFlow', async (backend) => {
  const [actual, expected] = await Promise.all(
    [backend, 'tensorflow'].map((name) => predictorOn({ backend: name }).predict(preview, facts)),
  );
  expect(compareOutlines(expected, phantom.outline, { size: facts, spacing: null }).dice).toBeGreaterThan(
    0.95,
  );
  for (const key of ['x', 'bandNear', 'bandFar']) {
    expect(Math.max(...actual[key].map((x, row) => Math.abs(x - expected[key][row])))).toBeLessThan(0.2);
  }
});

describe('a prediction', () => {
  it('follows the reader’s word on the view before the tags', async () => {
    const predictor = predictorOn();
    const tagged = { ...facts, view: 'CC' };
    expect(await predictor.predict(preview, tagged)).toMatchObject({
      status: 'not-mlo',
      y: [],
      viewInferred: false,
    });
    expect(await predictor.predict(preview, tagged, { isMlo: true })).toMatchObject({ status: 'segmented' });
    expect(await predictor.predict(preview, { ...facts, view: null })).toMatchObject({
      status: 'segmented',
      viewInferred: true,
    });
    expect(await predictor.predict(preview, { ...facts, marks: ['spot'] })).toMatchObject({
      status: 'not-mlo',
    });
  });

  it('is flagged for an implant, and for a picture like none in training', async () => {
    const predictor = predictorOn();
    const implant = await predictor.predict(preview, { ...facts, marks: ['implant'] });
    expect(implant).toMatchObject({ needsReview: true, reviewReasons: expect.arrayContaining(['implant']) });
    const stripes = {
      ...preview,
      pixels: preview.pixels.map((_, i) => (Math.floor(i / preview.width / 20) % 2) * 255),
    };
    expect((await predictor.predict(stripes, facts)).reviewReasons).toContain('unfamiliar');
  });
});

it('answers with a new engine when the old one is killed', async () => {
  const phases: string[] = [];
  const predictor = predictorOn({ onState: ({ phase }) => phases.push(phase) });
  const before = await predictor.predict(preview, facts);
  const engines = execFileSync('pgrep', ['-P', String(process.pid), '-f', 'engine.js'], { encoding: 'utf8' });
  process.kill(Number(engines), 'SIGKILL');
  expect((await predictor.predict(preview, facts)).x).toEqual(before.x);
  expect(phases.slice(-2)).toEqual(['restarting', 'ready']);
});
