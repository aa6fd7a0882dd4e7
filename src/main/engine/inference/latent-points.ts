import { range } from '#shared/statistics.ts';

/** Steps that fill a cube evenly: the golden ratio's, and then square roots of primes. */
const STEPS = [
  (Math.sqrt(5) - 1) / 2,
  ...[2, 3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47].map(Math.sqrt),
];

/** Box and Muller's transform of a lattice whose first coordinate runs evenly from `inner` to `outer`. */
function lattice(count: number, dimensions: number, inner: number, outer: number): number[][] {
  return range(0, count).map((i) => {
    const share = inner + ((outer - inner) * (i + 0.5)) / count;
    const uniforms = [share, ...STEPS.map((step) => ((i + 0.5) * step) % 1)];
    return range(0, dimensions).map((axis) => {
      const [outward, around] = uniforms.slice(axis - (axis % 2));
      return Math.sqrt(-2 * Math.log(1 - outward)) * (axis % 2 ? Math.sin : Math.cos)(2 * Math.PI * around);
    });
  });
}

/** Standard normal points, spread more evenly than random ones, so that a few stand for the whole distribution. */
export function samplePoints(count: number, dimensions: number): number[][] {
  return lattice(count, dimensions, 0, 1);
}

/** Likewise, nearest first, but clear of the centre, which is the first line, and of the improbable rim. */
export function alternativePoints(count: number, dimensions: number): number[][] {
  return lattice(count, dimensions, 0.3, 0.92);
}
