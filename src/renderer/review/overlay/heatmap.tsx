import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { depthOf } from '#shared/boundary/edits/depth.ts';
import type { Proposal } from '#shared/contract/case.ts';
import { NATS_PER_COST, type RowEvidence } from '#shared/contract/prediction.ts';
import { type Mapping, toScreen } from '../../viewer/mapping.ts';
import styles from './overlay.module.css';

/** Flattens the distribution, so that a second edge with a hundredth of the chance can still be seen. */
const SOFTENING = 0.3;
/** What is fainter than this, under a thousandth of the chance, would only tint the whole breast. */
const FLOOR = 0.12;
const COLOUR = [204, 121, 255];
const MOST_OPAQUE = 170;

function pictureOf(proposal: Proposal, { columns, firstX, stepX, costs }: RowEvidence): ImageData {
  const picture = new ImageData(columns, proposal.y.length);
  costs.forEach((cost, cell) => {
    if (depthOf(proposal, firstX + (cell % columns) * stepX) < 0) return;
    const strength = Math.exp(-SOFTENING * NATS_PER_COST * cost) - FLOOR;
    picture.data.set([...COLOUR, MOST_OPAQUE * strength], 4 * cell);
  });
  return picture;
}

/** Where the model looks for the edge in each row: a cell to a pixel, stretched over the image. */
export function Heatmap({
  proposal,
  evidence,
  mapping,
}: {
  proposal: Proposal;
  evidence: RowEvidence;
  mapping: Mapping;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => canvas.current!.getContext('2d')!.putImageData(pictureOf(proposal, evidence), 0, 0),
    [proposal, evidence],
  );
  const { y } = proposal;
  const stepY = (y[y.length - 1] - y[0]) / (y.length - 1);
  const corner = toScreen(mapping, { x: evidence.firstX - evidence.stepX / 2, y: y[0] - stepY / 2 });
  const transform = `matrix(${evidence.stepX * mapping.scaleX}, 0, 0, ${stepY * mapping.scaleY}, ${corner.x}, ${corner.y})`;
  return (
    <div className={styles.heatmap}>
      <canvas
        ref={canvas}
        data-layer="heatmap"
        width={evidence.columns}
        height={y.length}
        // The first row lies on the image's top edge, and half of it above that.
        style={{ transform, clipPath: 'inset(0.5px 0 0)' }}
      />
    </div>
  );
}
