import type { ReactNode } from 'react';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Overlay } from '#shared/contract/case.ts';
import type { Point } from '#shared/picture.ts';
import styles from './thumbnail.module.css';

export const pointList = (points: Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(' ');

/** An outline and its band, for an SVG whose units are source pixels. */
export function OverlayShapes({ overlay: { outline, band, source } }: { overlay: Overlay }): ReactNode {
  const onBreast = outline.chestWall === 'left' ? Math.max : Math.min;
  const side = (columns: number[]): Point[] =>
    columns.map((x, i) => ({ x: onBreast(x, outline.chestWallX), y: outline.y[i] }));
  return (
    <g className={styles.shapes} data-source={source}>
      {band && <polygon points={pointList([...side(band.bandNear), ...side(band.bandFar).reverse()])} />}
      <polyline points={pointList(visibleEdge(outline))} />
    </g>
  );
}
