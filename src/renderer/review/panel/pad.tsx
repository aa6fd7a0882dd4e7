import { type ReactNode, useState } from 'react';
import type { Point } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';
import { Tooltip } from '../../controls/tooltip.tsx';
import { ARROWS } from '../../viewer/arrows.ts';
import { useDrag } from '../../viewer/use-drag.ts';
import { explorer, type Position } from './explorer.ts';
import styles from './panel.module.css';

const SIDE = 84;
/** In standard deviations: from the centre to an edge, and for each press of an arrow. */
const REACH = 3;
const KEY_STEP = 0.5;
const CENTRE = { x: 0, y: 0 };

interface PadProps {
  imageId: string;
  unpinnedX: number[];
  /** Whether the outline is the model's first line, which lies at the centre. */
  isCentred: boolean;
}

/** The plane along which the model's outlines vary most. */
export function Pad({ imageId, unpinnedX, isCentred }: PadProps): ReactNode {
  const [position, setPosition] = useState<Position>({ point: CENTRE, x: [] });
  const [{ warmUp, moveTo }] = useState(() => explorer(imageId, setPosition));
  const explore = ({ x, y }: Point): void =>
    moveTo({ x: clamp(x, -REACH, REACH), y: clamp(y, -REACH, REACH) });
  const isOnPad = position.x === null || position.x === unpinnedX;
  const point = isCentred && !isOnPad ? CENTRE : position.point;
  const move = ({ x, y }: Point): void =>
    explore({ x: REACH * ((2 * x) / SIDE - 1), y: REACH * ((2 * y) / SIDE - 1) });
  const drag = useDrag((at) => (move(at), { move }));
  return (
    <Tooltip label="Drag to move through the model’s outlines" side="top">
      <div
        className={styles.pad}
        style={{ width: SIDE, height: SIDE }}
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- no input has two dimensions
        role="slider"
        tabIndex={0}
        aria-label="Explore the outlines"
        aria-valuenow={point.x}
        aria-valuemin={-REACH}
        aria-valuemax={REACH}
        aria-valuetext={`${point.x.toFixed(1)} across, ${point.y.toFixed(1)} down`}
        {...drag}
        onPointerEnter={warmUp}
        onKeyDown={({ key }) => {
          const arrow = ARROWS.find((each) => each.key === key);
          if (arrow) explore({ x: point.x + KEY_STEP * arrow.x, y: point.y + KEY_STEP * arrow.y });
        }}
      >
        <span
          data-current={isOnPad || isCentred}
          style={{ translate: `${(point.x / REACH) * (SIDE / 2)}px ${(point.y / REACH) * (SIDE / 2)}px` }}
        />
      </div>
    </Tooltip>
  );
}
