import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, it } from 'vitest';
import { swiftShaderIcdPath } from '#platform/electron-runtime.ts';
import { pecline } from '#test/support/cli.ts';
import { writePhantomData } from '#test/support/phantom-data.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';
import { scratch } from '#test/support/scratch.ts';
import { starterModelPath } from '#workstation/models/model-files.ts';

const data = scratch();
beforeAll(() => writePhantomData(data, 4));

async function json(args: string[], env?: Record<string, string>) {
  const { code, stdout, stderr } = await pecline(args, env);
  expect(code, `${args[0]} said: ${stderr}`).toBe(0);
  return JSON.parse(stdout);
}

describe('pecline train', () => {
  it('learns the muscle, and saves a model that evaluate can use', async () => {
    const model = join(scratch(), 'new', 'phantoms.model');
    expect(await json(['train', data, '--out', model, '--steps', '120'])).toMatchObject({
      images: 4,
      steps: 120,
    });
    const scores = await json(['evaluate', data, '--model', model]);
    expect(scores).toMatchObject({ images: 4, seenInTraining: 4 });
    expect(scores.dice).toBeGreaterThan(0.85);
  });

  it('names an unreadable image and trains on the rest, by the paper’s method and a time limit too', async () => {
    const damaged = scratch();
    cpSync(data, damaged, { recursive: true });
    const victim = join(damaged, 'images', readdirSync(join(damaged, 'images'))[0]);
    writeFileSync(victim, readFileSync(victim).subarray(0, 5000));
    const model = join(damaged, 'model');
    const { code, stdout, stderr } = await pecline([
      'train',
      damaged,
      '--out',
      model,
      '--method',
      'gaussian-0.5',
      '--minutes',
      '0.2',
    ]);
    expect(code).toBe(1);
    expect(stderr).toContain(`${victim}: `);
    expect(JSON.parse(stdout).images).toBe(3);
    expect(existsSync(model)).toBe(true);
  });

  it.each([
    [['--minutes', '0'], 2, 'above 0'],
    [['--method', 'nonesuch'], 2, 'boundary'],
    [['--backend', 'wasm'], 1, 'Training needs'],
  ])('refuses %j', async (options, expected, words) => {
    const { code, stderr } = await pecline(['train', data, '--out', join(scratch(), 'model'), ...options]);
    expect({ code, stderr }).toEqual({ code: expected, stderr: expect.stringContaining(words) });
  });
});

it('scores against the final mask where an export has one', async () => {
  const ruled = scratch();
  cpSync(data, ruled, { recursive: true });
  mkdirSync(join(ruled, 'final'));
  const names = readdirSync(join(data, 'masks'));
  for (const name of names) {
    const path = join(ruled, 'masks', name);
    cpSync(path, join(ruled, 'final', name.replace('.png', '.mask.png')));
    const overruled = PNG.sync.read(readFileSync(path));
    overruled.data.fill(0);
    writeFileSync(path, PNG.sync.write(overruled));
  }
  expect((await json(['evaluate', ruled])).dice).toBeGreaterThan(0.9);
});

describe('pecline doctor', () => {
  it('finds TensorFlow after set-up', async () => {
    expect(await json(['doctor'])).toMatchObject({ backend: 'tensorflow', canTrain: true });
  });

  it('falls back without it, passing over a software GPU, and says why', async () => {
    const report = await json(['doctor'], {
      PECLINE_CACHE: scratch(),
      VK_ICD_FILENAMES: swiftShaderIcdPath(),
    });
    expect(report).toMatchObject({ backend: 'wasm', canTrain: false });
    expect(report.why).toMatch(/TensorFlow for CPU is not installed.*WebGPU did not start: .*software/);
  });

  it.each([
    ['not a Pecline model', (bytes: Buffer) => bytes.subarray(1)],
    ['damaged', (bytes: Buffer) => bytes.subarray(0, -1)],
    ['newer Pecline', (bytes: Buffer) => bytes.with(14, 3)],
  ])('refuses a model file with the words “%s”', async (words, spoil) => {
    const path = join(scratch(), 'model');
    writeFileSync(path, spoil(readFileSync(starterModelPath)));
    const { code, stderr } = await pecline(['doctor', '--model', path]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(words) });
  });
});

describe.skipIf(!hasRealData)('the starter model', () => {
  it('keeps its accuracy on digital mammograms', async () => {
    const scores = await json(['evaluate', realData('inbreast/test')]);
    expect(scores.seenInTraining).toBe(0);
    expect(scores.dice).toBeGreaterThan(0.975);
    expect(scores.errorMm).toBeLessThan(0.65);
    expect(scores.coverage95).toBeGreaterThan(0.92);
  });

  it('keeps its accuracy on film', async () => {
    expect((await json(['evaluate', realData('ddsm/test')])).dice).toBeGreaterThan(0.94);
  });
});
