import type { Point, Size } from '#shared/picture.ts';

/** Takes source pixels to a pane's CSS pixels. A negative scale mirrors; `x` and `y` are where (0,0) lands. */
export interface Mapping extends Point {
  scaleX: number;
  scaleY: number;
}

/** With the size of what it maps into. */
export interface PaneMapping extends Mapping {
  pane: Size;
}

export function toScreen(mapping: Mapping, { x, y }: Point): Point {
  return { x: mapping.x + x * mapping.scaleX, y: mapping.y + y * mapping.scaleY };
}

export function toSource(mapping: Mapping, { x, y }: Point): Point {
  return { x: (x - mapping.x) / mapping.scaleX, y: (y - mapping.y) / mapping.scaleY };
}

/** The mapping at these scales that puts a source point on a screen point. */
export function mappingThrough(source: Point, screen: Point, scaleX: number, scaleY: number): Mapping {
  return { scaleX, scaleY, x: screen.x - source.x * scaleX, y: screen.y - source.y * scaleY };
}

/** Screen pixels for each source pixel: 1 is full resolution, whatever the display's scaling. */
export function magnificationOf(mapping: Mapping): number {
  return Math.abs(mapping.scaleY) * devicePixelRatio;
}
