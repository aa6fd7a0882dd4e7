import type { ReactNode } from 'react';
import { forwardOf } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { scaleOf } from '#shared/boundary/scale.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Band, Outline } from '#shared/contract/outline.ts';
import type { Point } from '#shared/picture.ts';
import { argmax } from '#shared/statistics.ts';
import { type PaneMapping, toScreen } from '../../viewer/mapping.ts';
import { doubtfulStretches, svgPoints } from './geometry.ts';
import styles from './overlay.module.css';

interface Mapped {
  mapping: PaneMapping;
}

/** A thin line on a dark halo, so that it shows on dense tissue as on fat. */
export function Line({
  points,
  mapping,
  layer,
  colour,
}: Mapped & { points: Point[]; layer: string; colour?: string }): ReactNode {
  if (points.length === 0) return null;
  const path = svgPoints(points, mapping);
  return (
    <g className={styles.line} data-layer={layer} color={colour}>
      <polyline points={path} />
      <polyline points={path} />
    </g>
  );
}

export function Dot({
  at,
  mapping,
  layer,
  radius,
}: Mapped & { at: Point; layer: string; radius: number }): ReactNode {
  const { x, y } = toScreen(mapping, at);
  return <circle className={styles.dot} data-layer={layer} cx={x} cy={y} r={radius} />;
}

const LABEL_WIDTH = 100;

/** The stretches where the band is wide; the worst of them says by how much. */
export function Doubts({
  outline,
  band,
  facts,
  mapping,
}: Mapped & { outline: Outline; band: Band; facts: ImageFacts }): ReactNode {
  const stretches = doubtfulStretches(outline, band, facts);
  if (stretches.length === 0) return null;
  const { worst, margin } = stretches[argmax(stretches.map((stretch) => stretch.margin))];
  const forward = forwardOf(outline);
  const side = forward * Math.sign(mapping.scaleX);
  const beside = (x: number): Point => toScreen(mapping, { x, y: worst.y });
  // Behind the chest wall the words hide no tissue, but a pair and a zoomed image leave no room there.
  const wall = beside(outline.chestWallX);
  const isBehind = (side > 0 ? wall.x : mapping.pane.width - wall.x) > LABEL_WIDTH;
  const { x, y } = isBehind ? wall : beside(worst.x + forward * margin);
  const away = isBehind ? -side : side;
  const scale = scaleOf(facts.spacing);
  return (
    <>
      {stretches.map(({ points }) => (
        <Line key={points[0].y} points={points} mapping={mapping} layer="doubt" />
      ))}
      <text
        className={styles.doubtText}
        transform={`translate(${x + 12 * away} ${Math.max(y, 18)})`}
        textAnchor={away > 0 ? 'start' : 'end'}
      >
        <tspan y={-8}>uncertain here</tspan>
        <tspan x={0} y={8}>
          ±{(margin * scale.x).toFixed(scale.unit === 'mm' ? 1 : 0)} {scale.unit}
        </tspan>
      </text>
    </>
  );
}

/** What can be taken hold of: the line itself, and the tip, which slides along the chest wall. */
export function Handles({ outline, mapping }: Mapped & { outline: Outline }): ReactNode {
  const edge = visibleEdge(outline);
  const tip = edge.at(-1);
  const at = tip?.x === outline.chestWallX && toScreen(mapping, tip);
  return (
    <>
      <polyline className={styles.grip} points={svgPoints(edge, mapping)} />
      {at && <path className={styles.tip} data-layer="tip" d={`M${at.x} ${at.y - 6}l5 6l-5 6l-5 -6z`} />}
    </>
  );
}
