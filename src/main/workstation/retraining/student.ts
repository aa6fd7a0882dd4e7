import { mean, sum } from '#shared/statistics.ts';

/** Each level's normal quantile, and Student's for 1 to 6 degrees of freedom, where the series below is poor. */
const QUANTILES = {
  0.95: { z: 1.6449, first: [6.314, 2.92, 2.353, 2.132, 2.015, 1.943] },
  0.975: { z: 1.96, first: [12.706, 4.303, 3.182, 2.776, 2.571, 2.447] },
};

/** How far above a sample's mean the true one may lie, by Student's t (Abramowitz and Stegun 26.7.5). Null for one value. */
export function marginOfMean(values: number[], level: keyof typeof QUANTILES): number | null {
  const freedom = values.length - 1;
  if (freedom < 1) return null;
  const { z, first } = QUANTILES[level];
  const t =
    first[freedom - 1] ??
    z + (z ** 3 + z) / (4 * freedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2);
  const centre = mean(values);
  return t * Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / freedom / values.length);
}
