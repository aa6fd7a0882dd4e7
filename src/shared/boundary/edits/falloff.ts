/** 1 at no distance and 0 from `reach` on, level at both ends, so that what it blends has no corner. */
export function falloff(distance: number, reach: number): number {
  return Math.abs(distance) >= reach ? 0 : Math.cos((Math.PI / 2) * (distance / reach)) ** 2;
}
