import { describe, expect, it } from 'vitest';
import { resample } from '#renderer/viewer/resample.ts';

const stored = (side, levelAt, padding = null) => ({
  width: side,
  height: side,
  source: { width: side, height: side },
  levels: Uint16Array.from({ length: side * side }, (_, i) => levelAt(i % side, Math.floor(i / side))),
  greyscale: { levelCount: 4096, offset: 0, padding },
});
const screen = { width: 100, height: 100 };
const at = (scale, x = 0, y = 0) => ({ scaleX: scale, scaleY: Math.abs(scale), x, y });
const numbered = stored(4, (x, y) => 10 * y + x);

describe('resampling for the screen', () => {
  it('gives the very levels at 1:1, mirrored if asked', () => {
    expect(resample(numbered, at(1, 7, 9), screen)).toEqual({
      x: 7,
      y: 9,
      width: 4,
      height: 4,
      levels: numbered.levels,
    });
    expect(Array.from(resample(numbered, at(-1, 4), screen).levels.slice(4, 8))).toEqual([13, 12, 11, 10]);
  });

  it('holds only what is on screen', () => {
    expect([...resample(numbered, at(1, -2, 99), screen).levels]).toEqual([2, 3]);
    expect(resample(numbered, at(1, 500, 500), screen).levels).toHaveLength(0);
  });

  it.each([0.5, 0.55, 0.6])('averages a one-pixel chequerboard at a scale of %s, with no moiré', (scale) => {
    const { levels } = resample(
      stored(120, (x, y) => ((x + y) % 2) * 1000),
      at(scale),
      screen,
    );
    expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(50);
  });

  it('never blends padding with tissue', () => {
    const { levels } = resample(
      stored(40, (x) => (x < 21 ? 3000 : 0), [0, 0]),
      at(0.7),
      screen,
    );
    expect(new Set(levels)).toEqual(new Set([3000, 0]));
  });
});
