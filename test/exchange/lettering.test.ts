import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { Random } from '#engine/training/random.ts';
import { dataSetPictures } from '#imaging/data-set-pictures.ts';
import { encodePgm } from '#imaging/raster/pgm.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';
import { scratch } from '#test/support/scratch.ts';

const [width, height] = [400, 500];
const GLYPHS = [
  '##  ###  #  ### ### #  ',
  '# # # #  #  # # #   #  ',
  '# # # #  #  ### ### #  ',
  '# # # #  #  # # #   #  ',
  '##  ### ##  # # ### ###',
];
const isInk = (along, down) => GLYPHS[Math.floor(down / 3)]?.[Math.floor(along / 3)] === '#';
const muscle = { chestWall: 'left', chestWallX: 0, y: [0, 300], x: [150, 0] };

async function exported(levelAt, kind = 'masked', keep = 'breast-and-masks') {
  const random = new Random(1);
  const pixels = new Uint8Array(width * height).map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    return levelAt(x, y) ?? (Math.hypot(x / 220, (y - 230) / 240) < 1 ? random.uniform(140, 160) : 0);
  });
  const path = join(scratch(), 'image.pgm');
  writeFileSync(path, encodePgm({ width, height, pixels }));
  const { image, hadTextOverBreast } = await dataSetPictures({ path, masks: [muscle], kind, keep });
  const { data } = PNG.sync.read(Buffer.from(image));
  return { hadTextOverBreast, at: (x, y) => data[4 * (y * width + x)] };
}

test.each([
  ['white, over the signed muscle', 255, 20, 100, 'masked'],
  ['black', 0, 100, 240, 'masked'],
  ['running out over the skin', 255, 170, 240, 'display'],
  ['among stored values', 255, 100, 240, 'muscle-removed'],
])('a name is covered when it is %s', async (_, level, left, top, kind) => {
  const { at, hadTextOverBreast } = await exported((x, y) => (isInk(x - left, y - top) ? level : null), kind);
  const shown = new Set();
  for (let y = top; y < top + 15; y++) for (let x = left; x < left + 69; x++) shown.add(at(x, y));
  expect([hadTextOverBreast, shown]).toEqual([true, new Set([0])]);
  expect(at(100, 300)).toBeGreaterThan(100);
});

test('upright text is covered, unless the export is identified', async () => {
  const upright = (x, y) => (isInk(y - 200, x - 100) ? 255 : null);
  expect((await exported(upright)).at(101, 201)).toBe(0);
  expect((await exported(upright, 'masked', 'everything')).at(101, 201)).toBe(255);
});

test('a cluster of calcifications stays', async () => {
  const specks = [
    [100, 240],
    [112, 247],
    [121, 236],
    [131, 251],
    [140, 243],
    [108, 262],
  ];
  const { at, hadTextOverBreast } = await exported((x, y) =>
    specks.some(([a, b]) => Math.hypot(x - a, y - b) < 3.5) ? 255 : null,
  );
  expect([hadTextOverBreast, at(112, 247)]).toEqual([false, 255]);
});

test.skipIf(!hasRealData)('no tissue is taken for text in other makers’ mammograms', async () => {
  const names = readdirSync(realData('dicom-mg')).filter((name) => name.includes('MLO'));
  const covered = [];
  for (const name of names) {
    const request = { path: realData('dicom-mg', name), masks: [], kind: 'display', keep: 'breast' };
    covered.push((await dataSetPictures(request)).hadTextOverBreast);
  }
  expect(covered).toEqual([false, false, false, false]);
});
