import type { Outline } from '../contract/outline.ts';
import { median, range } from '../statistics.ts';
import { depthAt, forwardOf } from './curve.ts';
import { visibleEdge } from './edge.ts';

const STEPS = 256;

/**
 * The median edge of one or more outlines at each row: what most readers call muscle, and midway between two.
 * Its tip lies between theirs too, since each edge is continued behind the chest wall.
 * An outline with no muscle votes for none; one on the other side from most does too.
 */
export function consensus(outlines: Outline[]): Outline {
  const drawn = outlines.filter((outline) => visibleEdge(outline).length > 0);
  const like = drawn[0] ?? outlines[0];
  if (drawn.length === 0) return { chestWall: like.chestWall, chestWallX: like.chestWallX, y: [], x: [] };

  const alike = drawn.filter((outline) => outline.chestWall === like.chestWall);
  const voters = 2 * alike.length >= drawn.length ? alike : drawn.filter((each) => !alike.includes(each));
  const { chestWall } = voters[0];
  const chestWallX = median(voters.map((outline) => outline.chestWallX));
  const top = median(voters.map((outline) => outline.y[0]));
  const bottom = Math.max(...voters.map((outline) => visibleEdge(outline).at(-1)!.y));

  const columns = outlines.map((outline) =>
    voters.includes(outline) ? continuedEdge(outline) : () => chestWallX,
  );
  const y = range(0, STEPS + 1).map((i) => Math.min(bottom, top + (i / STEPS) * (bottom - top)));
  const x = y.map((row) => median(columns.map((columnOf) => columnOf(row))));
  const edge = visibleEdge({ chestWall, chestWallX, y, x });
  return { chestWall, chestWallX, y: edge.map((point) => point.y), x: edge.map((point) => point.x) };
}

/** The edge's column at any row. Below its tip it goes on at the slope of its chord. */
function continuedEdge(outline: Outline): (row: number) => number {
  const edge = visibleEdge(outline);
  const [top, tip] = [edge[0], edge[edge.length - 1]];
  const slope = (outline.chestWallX - top.x) / (tip.y - top.y);
  return (row) =>
    row > tip.y
      ? tip.x + slope * (row - tip.y)
      : // Readers start a few rows apart; that is no vote against muscle at the top.
        outline.chestWallX + forwardOf(outline) * depthAt(outline, Math.max(row, outline.y[0]));
}
