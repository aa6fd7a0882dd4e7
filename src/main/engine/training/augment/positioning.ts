import { columnAt } from '#shared/boundary/curve.ts';
import type { Edge } from '../../grid/edge.ts';
import type { View } from '../../grid/view.ts';
import type { Random } from '../random.ts';

/** No labelled image lacks a muscle, so some views cut most or all of it away. */
const CUT_AWAY_SHARE = 0.1;

/** The same breast as another positioning might show it: larger or smaller, tilted, bowed, and less far in. */
export function randomView(edge: Edge, random: Random): View {
  const widest = Math.max(0, columnAt(edge, 0));
  const cut = random.chance(CUT_AWAY_SHARE) ? Math.min(0.6, widest * random.uniform(0.5, 1.3)) : 0;
  const inset = (most: number): number => Math.max(0, random.uniform(-most, most));
  const [atTop, atBottom, bow] = [cut + inset(0.12), cut * random.uniform() + inset(0.12), inset(0.05)];
  const top = inset(0.12);
  return {
    top,
    height: (1 - top) * random.uniform(0.8, 1.15),
    depth: (1 - cut) * Math.exp(random.uniform(-0.3, 0.3)),
    wallAt: (down) => atTop + (atBottom - atTop) * down + bow * Math.sin(Math.PI * down),
  };
}
