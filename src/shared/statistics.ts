export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The value below which `share` of the values lie, interpolated between neighbours. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export interface Weighted {
  value: number;
  weight: number;
}

/** The first of some ascending values by which `share` of their weight is reached; 0 when there are none. */
export function weightedQuantile(ascending: Weighted[], share: number): number {
  let left = share * sum(ascending.map(({ weight }) => weight));
  return ascending.find(({ weight }) => (left -= weight) <= 0)?.value ?? 0;
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The first index of the greatest value. */
export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The integers from `start` up to, but not including, `end`. */
export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, i) => start + i);
}

/** Pearson's coefficient; null when either series is constant or empty. */
export function correlation(a: number[], b: number[]): number | null {
  const [x, y] = [a, b].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  });
  const dot = (p: number[], q: number[]): number => sum(p.map((value, i) => value * q[i]));
  const scale = Math.sqrt(dot(x, x) * dot(y, y));
  return scale > 0 ? dot(x, y) / scale : null;
}
