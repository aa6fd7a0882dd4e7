import { expect, it } from 'vitest';
import { doubtfulStretches } from '#renderer/review/overlay/geometry.ts';
import { wedge } from '#test/boundary/outlines.ts';

const outline = wedge(100, 300);
const facts = { height: 400, spacing: { x: 0.5, y: 0.5 } };
const bandOf = (marginAt) => ({
  bandNear: outline.x.map((x, row) => x - marginAt(outline.y[row])),
  bandFar: outline.x.map((x, row) => x + marginAt(outline.y[row])),
});

it('marks the stretch whose band is wider than 4 mm each way, and finds its worst point', () => {
  const [stretch, ...others] = doubtfulStretches(
    outline,
    bandOf((y) => 12.5 - Math.abs(y - 200) / 10),
    facts,
  );
  expect([stretch.points[0].y, stretch.worst.y, stretch.points.at(-1).y, others]).toEqual([
    156,
    200,
    244,
    [],
  ]);
});

it('marks nothing behind the chest wall, nor a single row', () => {
  expect(
    doubtfulStretches(
      outline,
      bandOf((y) => (y > 300 || y === 100 ? 50 : 1)),
      facts,
    ),
  ).toEqual([]);
});
