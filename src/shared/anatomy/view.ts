import type { Preview } from '../picture.ts';
import { clamp, sum } from '../statistics.ts';
import { QUIET_AIR, textureOfAir } from './air.ts';
import type { Breast } from './breast.ts';
import { judgeSilhouette } from './silhouette.ts';
import { viewFeatures } from './view-features.ts';
import fitted from './view-model.json' with { type: 'json' };

/** The surest that an untypical silhouette allows: it may be a magnified part, of which the model has seen none. */
const ODD_SHAPE = 0.85;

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
  const { isBreast, isClear } = judgeSilhouette(preview, breast);
  if (!isBreast || textureOfAir(breast) >= QUIET_AIR) return { isMammogram: false, mloProbability: 0 };
  const probability = mloProbability(fitted, viewFeatures(preview, breast));
  return {
    isMammogram: true,
    mloProbability: isClear ? probability : clamp(probability, 1 - ODD_SHAPE, ODD_SHAPE),
  };
}

export function mloProbability({ bias, weights }: ViewModel, features: number[]): number {
  return logistic(bias + sum(features.map((feature, i) => feature * weights[i])));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
