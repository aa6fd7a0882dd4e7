import type { ReactNode } from 'react';
import { columnAt, depthAt, forwardOf } from '#shared/boundary/curve.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Outline } from '#shared/contract/outline.ts';
import { runCommand } from '../../commands/registry.ts';
import { type PaneMapping, toScreen } from '../../viewer/mapping.ts';
import { previewing, useHand } from '../preferences.ts';
import styles from './overlay.module.css';
import { Line } from './shapes.tsx';

export interface NumberedOutline {
  number: number;
  outline: Outline;
  colour: string;
}

interface NumberedProps {
  outlines: NumberedOutline[];
  layer: string;
  /** Whether each has a tag, a click on which takes it. */
  mayPick: boolean;
  mapping: PaneMapping;
}

/** In screen pixels, from the outermost line to a tag, so that no tag hides the edge. */
const TAG_GAP = 24;

/** Outlines to compare. The one that is pointed at stands out. */
export function Numbered({ outlines, layer, mayPick, mapping }: NumberedProps): ReactNode {
  const previewed = useHand((hand) => hand.previewed);
  const drawn = outlines
    .map((each) => ({ ...each, edge: visibleEdge(each.outline) }))
    .filter(({ edge }) => edge.length > 0)
    // The longer a line, the lower its tag, so that no two meet.
    .sort((a, b) => a.edge.at(-1)!.y - b.edge.at(-1)!.y);
  const emphasisOf = (number: number): string | undefined =>
    previewed === null ? undefined : previewed === number ? 'raised' : 'faded';

  return drawn.map(({ number, outline, colour, edge }, rank) => {
    const y = edge[0].y + ((edge.at(-1)!.y - edge[0].y) * (rank + 1)) / (drawn.length + 1);
    const outermost = Math.max(...drawn.map((each) => depthAt(each.outline, y)));
    const forward = forwardOf(outline);
    const on = toScreen(mapping, { x: columnAt(outline, y), y });
    const outside = toScreen(mapping, { x: outline.chestWallX + forward * outermost, y });
    const tagX = outside.x + TAG_GAP * forward * Math.sign(mapping.scaleX);
    return (
      <g key={number} className={styles.numbered} color={colour} data-emphasis={emphasisOf(number)}>
        <Line points={edge} mapping={mapping} layer={layer} />
        {mayPick && (
          <>
            <path className={styles.leader} d={`M${tagX} ${on.y}H${on.x}`} />
            <circle cx={on.x} cy={on.y} r={2} fill="currentcolor" />
            <g
              className={styles.tag}
              data-tag={number}
              transform={`translate(${tagX} ${on.y})`}
              {...previewing(number)}
              onPointerDown={(event) => {
                if (event.button !== 0) return;
                event.stopPropagation();
                runCommand(`choose-${number}`);
              }}
            >
              <circle r={9} />
              <text>{number}</text>
            </g>
          </>
        )}
      </g>
    );
  });
}
