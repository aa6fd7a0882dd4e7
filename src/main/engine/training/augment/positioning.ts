import { columnAt } from '#shared/boundary/curve.ts';
import { clamp } from '#shared/statistics.ts';
import type { Edge } from '../../grid/edge.ts';
import type { View } from '../../grid/view.ts';
import type { Random } from '../random.ts';

/** No labelled image lacks a muscle, so some views cut most or all of it away. */
const CUT_AWAY_SHARE = 0.1;

/** The same breast as another positioning might show it: larger or smaller, tilted, bowed, and less far in. */
export function randomView(edge: Edge, random: Random, variety = 1): View {
  const widest = Math.max(0, columnAt(edge, 0));
  const cut = random.chance(CUT_AWAY_SHARE) ? Math.min(0.6, widest * random.uniform(0.5, 1.3)) : 0;
  const inset = (most: number): number => variety * Math.max(0, random.uniform(-most, most));
  const [atTop, atBottom, bow] = [cut + inset(0.12), cut * random.uniform() + inset(0.12), inset(0.05)];
  const top = inset(0.12);
  const height = (1 - top) * (1 + variety * random.uniform(-0.2, 0.15));
  const depth = (1 - cut) * Math.exp(variety * random.uniform(-0.3, 0.3));
  return {
    top,
    height,
    depthAt: () => depth,
    wallAt: (down) => atTop + (atBottom - atTop) * down + bow * Math.sin(Math.PI * down),
  };
}

const BENT_VARIETY = 1.15;
const SWOLLEN_SHARE = 0.7;

/**
 * Also stretches and shifts each row by a slow wave, so that a few muscles' shapes cannot be learnt by heart, and swells
 * the muscle within the skin, so that the one's shape cannot be told from the other's.
 */
export function randomBentView(edge: Edge, random: Random): View {
  const wave = (slowest: number, fastest: number): ((down: number) => number) => {
    const [rate, phase] = [random.uniform(slowest, fastest), random.uniform(0, 2 * Math.PI)];
    return (down) => Math.sin(rate * down + phase);
  };
  const view = randomView(edge, random, BENT_VARIETY);
  const [stretch, stretchAt] = [random.uniform(0, 0.3), wave(3, 8)];
  const [shift, shiftAt] = [Math.max(0, random.uniform(-0.011, 0.022)), wave(4, 10)];
  const swelling = Number(random.chance(SWOLLEN_SHARE));
  const [swell, bulge, ripple] = [random.uniform(-0.2, 0.2), random.uniform(0, 0.5), random.uniform(0, 0.17)];
  const [bulgeAt, rippleAt] = [wave(4, 12), wave(12, 24)];
  return {
    ...view,
    swellAt: (down) => swelling * clamp(swell + bulge * bulgeAt(down) + ripple * rippleAt(down), -0.9, 0.7),
    depthAt: (down) => view.depthAt(down) * Math.exp(stretch * stretchAt(down)),
    wallAt: (down) => view.wallAt(down) + shift * (1 + shiftAt(down)),
  };
}
