import type { ReactNode } from 'react';
import { ImageCanvas } from './image-canvas.tsx';
import { magnificationOf, type Mapping, mappingThrough, type PaneMapping, toSource } from './mapping.ts';
import { usePointer } from './pointer.ts';
import { imageAt, levelFor, type Pyramid } from './pyramid.ts';
import styles from './viewer.module.css';

const LENS = { width: 300, height: 300 };
const CENTRE = { x: LENS.width / 2, y: LENS.height / 2 };
export const LENS_POWER = 3;

interface MagnifierProps {
  pane: number;
  pyramid: Pyramid;
  table: Uint8Array;
  mapping: Mapping;
  overlay: (mapping: PaneMapping) => ReactNode;
}

/** A lens that follows the pointer over a pane. Clicks pass through it, onto the point at its centre. */
export function Magnifier({ pane, pyramid, table, mapping, overlay }: MagnifierProps): ReactNode {
  const place = usePointer((pointer) => (pointer.pane === pane ? pointer.place : null));
  if (!place) return null;
  const { scaleX, scaleY } = mapping;
  const enlarged = mappingThrough(toSource(mapping, place), CENTRE, scaleX * LENS_POWER, scaleY * LENS_POWER);
  const image = imageAt(pyramid, levelFor(magnificationOf(enlarged)));
  const box = { left: place.x - CENTRE.x, top: place.y - CENTRE.y, ...LENS };
  return (
    <div className={styles.lens} style={box} data-testid="magnifier">
      {image && <ImageCanvas image={image} table={table} mapping={enlarged} size={LENS} />}
      {overlay({ ...enlarged, pane: LENS })}
    </div>
  );
}
