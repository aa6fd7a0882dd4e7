import { expect, it } from 'vitest';
import { finestLevel, imageAt, putOnScreen, updatePyramid, usePyramids } from '#renderer/viewer/pyramid.ts';
import { range } from '#shared/statistics.ts';

const level = (width) => ({
  width,
  height: 2,
  levels: new Uint16Array(2 * width).map((_, i) => 100 * (i % 2)),
});
const decoded = (id, levels) => updatePyramid(id, (pyramid) => ({ ...pyramid, levels }));
const pyramidOf = (id) => usePyramids.getState().get(id);

it('holds a few images however many pass, and never forgets the one on screen', () => {
  putOnScreen(['open']);
  decoded('open', [level(4000), level(2000)]);
  for (const other of range(0, 100)) decoded(`other ${other}`, [level(10)]);
  expect([usePyramids.getState().size, finestLevel(pyramidOf('open'))]).toEqual([7, 0]);
  putOnScreen(['other 99']);
  expect(finestLevel(pyramidOf('open'))).toBe(1);
});

it('averages a finer level down rather than skip its pixels', () => {
  decoded('stripes', [level(8)]);
  expect([...imageAt(pyramidOf('stripes'), 2).levels]).toEqual([50, 50]);
});
