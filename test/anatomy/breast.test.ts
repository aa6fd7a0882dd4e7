import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findBreast } from '#shared/anatomy/breast.ts';
import { isNegative } from '#shared/anatomy/negative.ts';
import { classifyView } from '#shared/anatomy/view.ts';
import { asFilm, asPreview, draw, FILM_LEFT, levelOf, mirrored, phantom, retone } from './pictures.ts';

const mlo = phantom('MLO');
const plain = findBreast(mlo);

/** The chest wall and top exactly. The bottom is the loosest: the fold below the breast may or may not join it. */
function likePlain(shift = 0) {
  const about = (value: number, pixels: number) => expect.closeTo(value, -Math.log10(2 * pixels));
  const { right, bottom } = plain.box;
  return {
    chestWall: 'left',
    box: { left: shift, top: 0, right: about(right + shift, 16), bottom: about(bottom, 32) },
  };
}

/** Half an ellipse against the left edge, with a nipple at the given row. */
const dome = (nippleRow: number) => {
  const skin = (y: number) => 220 * Math.sqrt(Math.max(0, 1 - ((y - 300) / 260) ** 2));
  const isTissue = (x: number, y: number) =>
    x < skin(y) || Math.hypot(x - skin(nippleRow), y - nippleRow) < 14;
  return { picture: draw(400, 600, (x, y) => (isTissue(x, y) ? 150 : 0)), nippleColumn: skin(nippleRow) };
};

describe('findBreast', () => {
  it('boxes a breast from its chest wall to its skin', () => {
    const { chestWall, box } = findBreast(dome(-100).picture);
    expect(chestWall).toBe('left');
    expect(box.left).toBe(0);
    for (const [found, truth] of [
      [box.top, 40],
      [box.right, 220],
      [box.bottom, 560],
    ]) {
      expect(Math.abs(found - truth)).toBeLessThan(7);
    }
  });

  it('answers in source pixels', () => {
    const { box, nipple } = findBreast({ ...mlo, source: { width: 4 * mlo.width, height: 4 * mlo.height } });
    expect(box.right).toBeCloseTo(4 * plain.box.right);
    expect(box.bottom).toBeCloseTo(4 * plain.box.bottom);
    expect(nipple!.y).toBeCloseTo(4 * plain.nipple!.y);
  });

  it('finds the mirror image in a mirrored picture', () => {
    const film = asFilm(mlo);
    const [left, right] = [findBreast(film), findBreast(mirrored(film))];
    expect(right.chestWall).toBe('right');
    expect(right.box.right).toBeCloseTo(film.width - left.box.left);
    expect(right.box.left).toBeCloseTo(film.width - left.box.right);
    expect(right.nipple!.x).toBeCloseTo(film.width - left.nipple!.x);
    expect([right.box.bottom, right.nipple!.y]).toEqual([left.box.bottom, left.nipple!.y]);
  });

  it('finds the chest wall inside a film, and leaves out its label, tape and clear border', () => {
    expect(findBreast(asFilm(mlo))).toMatchObject(likePlain(FILM_LEFT));
  });

  it('finds a fogged film that a marked black ground surrounds', () => {
    const film = draw(1000, mlo.height, (x, y) => {
      if (x >= 200 && x < 200 + mlo.width) return 90 + 0.6 * levelOf(mlo, x - 200, y);
      return y < 8 ? 120 : 0;
    });
    expect(findBreast(film)).toMatchObject(likePlain(200));
  });

  it('finds a small breast on a large detector', () => {
    expect(findBreast(draw(1000, 1024, (x, y) => levelOf(mlo, x, y)))).toMatchObject(likePlain());
  });

  it.each([
    ['dim', (level: number) => level / 5],
    ['bright in its background', (level: number) => 110 + level / 2],
    ['nearly black in its fat', (level: number) => 255 * (level / 255) ** 2.5],
    ['unevenly fogged', (level: number, _: number, y: number) => 0.8 * level + 10 + y / 30],
  ])('finds the same breast in a picture that is %s', (_, curve) => {
    expect(findBreast(retone(mlo, curve))).toMatchObject(likePlain());
  });

  it.each([240, 300, 420])('proposes a nipple in profile at row %i', (row) => {
    const { picture, nippleColumn } = dome(row);
    const { x, y } = findBreast(picture).nipple!;
    expect(Math.hypot(x - nippleColumn, y - row)).toBeLessThan(12);
  });

  it('takes a blank picture whole, with no nipple', () => {
    const { box, nipple } = findBreast(draw(300, 400, () => 0));
    expect(box).toEqual({ left: 0, top: 0, right: 300, bottom: 400 });
    expect(nipple).toBeNull();
  });

  it('gives any picture a box inside it and a probability', async () => {
    const side = fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 260 }));
    const blocks = fc.uint8Array({ minLength: 16, maxLength: 16 });
    await fc.assert(
      fc.property(side, side, blocks, (width, height, levels) => {
        const picture = draw(
          width,
          height,
          (x, y) => levels[4 * Math.floor((4 * y) / height) + Math.floor((4 * x) / width)],
        );
        const breast = findBreast(picture);
        const { left, top, right, bottom } = breast.box;
        expect(0 <= left && left < right && right <= width).toBe(true);
        expect(0 <= top && top < bottom && bottom <= height).toBe(true);
        expect(classifyView(picture, breast).mloProbability).toBeLessThanOrEqual(1);
      }),
      { numRuns: 300 },
    );
  });
});

describe('isNegative', () => {
  it.each([
    ['an MLO', mlo],
    ['a CC', phantom('CC')],
    ['a film', asFilm(mlo)],
  ])('tells %s from its negative', (_, picture) => {
    expect(isNegative(picture)).toBe(false);
    expect(isNegative(retone(picture, (level) => 255 - level))).toBe(true);
  });

  it('leaves alone a bright picture that is no mammogram', () => {
    expect(isNegative(draw(300, 300, (x, y) => (Math.hypot(x - 150, y - 150) < 80 ? 40 : 230)))).toBe(false);
    expect(isNegative(asPreview({ width: 300, height: 300, pixels: new Uint8Array(90_000).fill(255) }))).toBe(
      false,
    );
  });
});
