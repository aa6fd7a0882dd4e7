import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { blankOutside, safeRegion } from '#imaging/blanking.ts';
import { readImage } from '#imaging/read-image.ts';
import { defaultDisplay } from '#shared/greyscale/display.ts';
import type { Picture } from '#shared/picture.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';

const SIZE = { width: 400, height: 500 };
type Shape = (x: number, y: number) => boolean;

/** 1 on the skin of a half ellipse against the left edge. */
const radiusAt = (x: number, y: number) => Math.hypot(x / 220, (y - 230) / 240);
const isBreast: Shape = (x, y) => radiusAt(x, y) < 1;
/** Close-set lines of strokes from the far edge to the skin, which on a coarse grid are a part of the breast. */
const isText: Shape = (x, y) => radiusAt(x, y) > 1.02 && y > 200 && y < 260 && y % 10 < 8 && x % 6 < 3;

function paint(level: (x: number, y: number) => number): Picture {
  const pixels = Uint8Array.from({ length: SIZE.width * SIZE.height }, (_, at) =>
    level(at % SIZE.width, Math.floor(at / SIZE.width)),
  );
  return { ...SIZE, pixels };
}

function blanked(picture: Picture, spared: Picture[] = []) {
  const copy = { ...picture, pixels: picture.pixels.slice() };
  blankOutside(safeRegion(picture)!, spared, copy);
  return copy;
}

const levelsIn = ({ width, pixels }: Picture, shape: Shape) =>
  new Set(pixels.filter((_, at) => shape(at % width, Math.floor(at / width))));

test.each([0, 40])(
  'lettering that runs up to the skin goes, on air of level %i, and the breast stays',
  (air) => {
    const result = blanked(paint((x, y) => (isText(x, y) ? 255 : isBreast(x, y) ? 160 : air)));
    expect(levelsIn(result, isBreast)).toEqual(new Set([160]));
    expect(levelsIn(result, isText)).toEqual(new Set([0]));
    // Between the strokes too, or they could be read as holes in the fog.
    expect(levelsIn(result, (x, y) => radiusAt(x, y) > 1.04 && y > 200 && y < 260)).toEqual(new Set([0]));
  },
);

test('dust and a scratch in the faint skin of a film cut no hole in it', () => {
  const isSkin: Shape = (x, y) => isBreast(x, y) && radiusAt(x, y) > 0.9;
  const isFlaw: Shape = (x, y) => Math.hypot(x - 209, y - 230) < 2 || (y === 460 && x > 10 && x < 40);
  const picture = paint((x, y) => (isFlaw(x, y) ? 255 : isSkin(x, y) ? 30 : isBreast(x, y) ? 160 : 0));
  expect(levelsIn(blanked(picture), isSkin)).toEqual(new Set([30, 255]));
});

test('bright specks in fat as black as air stay', () => {
  const isFat: Shape = (x, y) => Math.hypot(x - 120, y - 230) < 12;
  const isSpeck: Shape = (x, y) => Math.hypot(x - 120, y - 230) < 4;
  const result = blanked(paint((x, y) => (isSpeck(x, y) ? 255 : isBreast(x, y) && !isFat(x, y) ? 160 : 0)));
  expect(levelsIn(result, isSpeck)).toEqual(new Set([255]));
});

test('what a reader outlined stays, to the pixel', () => {
  const isMarked: Shape = (x, y) => x > 350 && y < 9;
  const picture = paint((x, y) => (isBreast(x, y) ? 160 : 20));
  const result = blanked(picture, [paint((x, y) => (isMarked(x, y) ? 255 : 0))]);
  expect(levelsIn(result, isMarked)).toEqual(new Set([20]));
  expect(levelsIn(result, (x, y) => x > 300 && !isMarked(x, y))).toEqual(new Set([0]));
});

test.skipIf(!hasRealData).each([
  ['dicom-mg/wg04_MG1_J2KI.dcm', 0.72, 0.95],
  ['mias/mdb002.pgm', 0.7, 0.85],
])('the label of the film %s goes', async (name, left, right) => {
  const picture = defaultDisplay((await readImage(readFileSync(realData(name)), 1024)).image);
  const { width, height } = picture;
  const isLabel: Shape = (x, y) =>
    x > left * width && x < right * width && y > 0.04 * height && y < 0.22 * height;
  expect(Math.max(...levelsIn(picture, isLabel))).toBeGreaterThan(200);
  expect(Math.max(...levelsIn(blanked(picture), isLabel))).toBeLessThan(80);
});
