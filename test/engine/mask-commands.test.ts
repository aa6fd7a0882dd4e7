import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, it } from 'vitest';
import { decodeModel } from '#engine/model/model-file.ts';
import { range } from '#shared/statistics.ts';
import { pecline } from '#test/support/cli.ts';
import { DISC_SIZE, writeDiscData } from '#test/support/disc-data.ts';
import { scratch } from '#test/support/scratch.ts';

/** Only catches a hang. */
const TRAINING_MS = 900_000;

const [train, unseen] = [scratch(), scratch()];
beforeAll(() => Promise.all([writeDiscData(train, 20), writeDiscData(unseen, 4, 1)]));

async function succeed(args: string[]) {
  const { code, stdout, stderr } = await pecline(args);
  expect(code, `${args[0]} said: ${stderr}`).toBe(0);
  return stdout;
}

function areaOf(path: string) {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  expect({ width, height }).toEqual(DISC_SIZE);
  return data.filter((level, i) => i % 4 === 0 && level > 127).length;
}

describe('a PEP U-Net trained on two readers who disagree', () => {
  const model = join(scratch(), 'discs.model');
  beforeAll(
    () =>
      succeed([
        'train',
        train,
        '--task',
        'mask',
        '--steps',
        '250',
        '--dimensions',
        '5',
        '--components',
        '2',
        '--out',
        model,
      ]),
    TRAINING_MS,
  );

  it('keeps k principal directions of D', () => {
    const { network } = decodeModel(readFileSync(model)).parts.mask!;
    expect(network).toMatchObject({
      pep: { projection: { basis: Array(5).fill([expect.any(Number), expect.any(Number)]) } },
    });
  });

  it('is nearer to the readers than any one mask can be', async () => {
    // Their masks overlap by about 0.35, so the best single one has a GED of about 0.32.
    const scores = JSON.parse(await succeed(['evaluate', unseen, '--model', model]));
    expect(scores).toMatchObject({ images: 4, seenInTraining: 0 });
    expect(scores.ged).toBeLessThan(0.25);
  });

  it('samples tight and loose masks at the image’s size, and names a file that it cannot read', async () => {
    const [out, broken] = [scratch(), join(scratch(), 'broken.png')];
    writeFileSync(broken, readFileSync(join(unseen, 'images', 'disc0.png')).subarray(0, 100));
    const paths = [join(unseen, 'images'), broken];
    const { code, stderr } = await pecline([
      'sample',
      ...paths,
      '--model',
      model,
      '--count',
      '8',
      '--out',
      out,
    ]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(`${broken}: `) });
    expect(readdirSync(out)).toHaveLength(32);
    const areas = range(0, 8).map((i) => areaOf(join(out, `disc0.${i}.png`)));
    expect(Math.min(...areas)).toBeGreaterThan(0);
    expect(Math.max(...areas) / Math.min(...areas)).toBeGreaterThan(1.8);
  });

  it('takes an image in colour', async () => {
    const [folder, out] = [scratch(), scratch()];
    const [name] = readdirSync(join(unseen, 'images'));
    const image = PNG.sync.read(readFileSync(join(unseen, 'images', name)));
    for (let blue = 2; blue < image.data.length; blue += 4) image.data[blue] = 0;
    writeFileSync(join(folder, 'yellow.png'), PNG.sync.write(image));
    await succeed(['sample', folder, '--model', model, '--count', '1', '--out', out]);
    expect(areaOf(join(out, 'yellow.0.png'))).toBeGreaterThan(0);
  });

  it('is refused where a boundary is needed', async () => {
    const { code, stderr } = await pecline([
      'train',
      train,
      '--method',
      'pep',
      '--add-to',
      model,
      '--out',
      `${model}2`,
    ]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('no pectoral boundary') });
  });
});

it.each([
  [['--task', 'mask', '--method', 'laplace-1'], 'needs --method with one of'],
  [['--task', 'mask', '--method', 'ssn', '--components', '2'], 'no latent space'],
  [['--method', 'pep', '--dimensions', '3', '--components', '4'], 'cannot be more than'],
  [['--add-to', 'any'], 'needs --method pep'],
])('train refuses %j', async (options, words) => {
  const { code, stderr } = await pecline(['train', train, '--out', join(scratch(), 'model'), ...options]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(words) });
});

describe('pecline experiment', () => {
  const out = scratch();
  const run = (...options: string[]) => [
    'experiment',
    'li',
    train,
    '--out',
    out,
    '--only',
    'unet',
    'cssn',
    ...options,
  ];
  const savedAt = (method: string) => statSync(join(out, 'runs', `${method}.0.pecline-model`)).mtimeMs;
  let table: string;
  beforeAll(async () => void (table = await succeed(run('--steps', '3'))));

  it('sets aside a fifth of the patients, and writes the table and a picture', () => {
    expect(table.split('\n').slice(2, 4)).toEqual([
      expect.stringMatching(/^\| U-Net( \| [\d.]+){7} \|$/),
      expect.stringMatching(/^\| cSSN( \| [\d.]+){7} \|$/),
    ]);
    expect(readFileSync(join(out, 'table.md'), 'utf8')).toContain('16 images to train on, 4 to test on');
    expect(PNG.sync.read(readFileSync(join(out, 'samples.png'))).height).toBe(3 * 128);
  });

  it('resumes with the run that was cut short, and repeats its figures', async () => {
    const [kept, redone] = ['cssn', 'unet'].map(savedAt);
    rmSync(join(out, 'runs', 'unet.0.json'));
    const withoutSeconds = (text: string) => text.replaceAll(/\d+ \|$/gm, '');
    expect(withoutSeconds(await succeed(run('--steps', '3')))).toBe(withoutSeconds(table));
    expect(savedAt('cssn')).toBe(kept);
    expect(savedAt('unet')).toBeGreaterThan(redone);
  });

  it.each([
    [['--steps', '4'], 'another budget'],
    [['--steps', '3', '--test', train], 'also among those to train on'],
  ])('refuses an unfair comparison: %j', async (options, words) => {
    const { code, stderr } = await pecline(run(...options));
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(words) });
  });
});
