import type { Preview } from '../picture.ts';
import { sum } from '../statistics.ts';
import { QUIET_AIR, textureOfAir } from './air.ts';
import type { Breast } from './breast.ts';
import { judgeSilhouette } from './silhouette.ts';
import { viewFeatures } from './view-features.ts';
import fitted from './view-model.json' with { type: 'json' };

/** A logistic regression on `viewFeatures`; scripts/fit-view.ts writes it. */
export interface ViewModel {
  bias: number;
  weights: number[];
}

export interface View {
  /** False when the picture shows no whole breast; `mloProbability` is then 0. */
  isMammogram: boolean;
  /** For a collection with as many MLOs as CCs. */
  mloProbability: number;
}

/** Tells an MLO from other views by the pixels alone. */
export function classifyView(preview: Preview, breast: Breast): View {
  const isMammogram =
    judgeSilhouette(preview, breast).isBreast && textureOfAir(preview, breast.mask) < QUIET_AIR;
  return {
    isMammogram,
    mloProbability: isMammogram ? mloProbability(fitted, viewFeatures(preview, breast)) : 0,
  };
}

export function mloProbability({ bias, weights }: ViewModel, features: number[]): number {
  return logistic(bias + sum(features.map((feature, i) => feature * weights[i])));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
