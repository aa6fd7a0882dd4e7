import type { ReactNode } from 'react';
import { forwardOf } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import { scaleOf } from '#shared/boundary/scale.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { Band, Outline } from '#shared/contract/outline.ts';
import type { Point } from '#shared/picture.ts';
import { argmax } from '#shared/statistics.ts';
import { type Mapping, toScreen } from '../../viewer/mapping.ts';
import { doubtfulStretches, svgPoints } from './geometry.ts';
import styles from './overlay.module.css';

interface Mapped {
  mapping: Mapping;
}

/** A thin line on a dark halo, so that it shows on dense tissue as on fat. */
export function Line({
  points,
  mapping,
  layer,
  colour,
}: Mapped & { points: Point[]; layer: string; colour?: string }): ReactNode {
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
  const { x, y } = toScreen(mapping, { x: worst.x + forward * margin, y: worst.y });
  const scale = scaleOf(facts.spacing);
  return (
    <>
      {stretches.map(({ points }) => (
        <Line key={points[0].y} points={points} mapping={mapping} layer="doubt" />
      ))}
      <text
        className={styles.doubtText}
        x={x + 8 * side}
        y={Math.max(y, 14)}
        textAnchor={side > 0 ? 'start' : 'end'}
      >
        uncertain here, ±{(margin * scale.x).toFixed(scale.unit === 'mm' ? 1 : 0)} {scale.unit}
      </text>
    </>
  );
}

interface NumberedProps extends Mapped {
  outline: Outline;
  layer: string;
  colour?: string;
  number: number;
  /** Of how many, so that their tags stand at different heights. */
  count: number;
  /** Without it the outline has no tag. */
  onPick?: () => void;
}

/** An outline that can be taken, by its number's key or by a click on its tag. */
export function Numbered({
  outline,
  mapping,
  layer,
  colour,
  number,
  count,
  onPick,
}: NumberedProps): ReactNode {
  const edge = visibleEdge(outline);
  if (edge.length === 0) return null;
  const { x, y } = toScreen(mapping, edge[Math.floor((edge.length * number) / (count + 1))]);
  return (
    <g className={styles.numbered} color={colour}>
      <Line points={edge} mapping={mapping} layer={layer} colour={colour} />
      {onPick && (
        <g
          className={styles.tag}
          data-tag={number}
          transform={`translate(${x} ${y})`}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.stopPropagation();
            onPick();
          }}
        >
          <circle r={8} />
          <text>{number}</text>
        </g>
      )}
    </g>
  );
}
