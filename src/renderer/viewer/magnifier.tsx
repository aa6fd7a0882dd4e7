import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Point } from '#shared/picture.ts';
import { ImageCanvas } from './image-canvas.tsx';
import { magnificationOf, type Mapping, mappingThrough, toSource } from './mapping.ts';
import { imageAt, levelFor, type Pyramid } from './pyramid.ts';
import styles from './viewer.module.css';

const SIDE = 280;
export const LENS_POWER = 3;

interface MagnifierProps {
  pyramid: Pyramid;
  table: Uint8Array;
  mapping: Mapping;
  overlay: (mapping: Mapping) => ReactNode;
}

/** A lens that follows the pointer over its parent. Clicks pass through it, onto the point at its centre. */
export function Magnifier({ pyramid, table, mapping, overlay }: MagnifierProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<Point | null>(null);
  useEffect(() => {
    const pane = ref.current!.parentElement!;
    const unmounted = new AbortController();
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top } = pane.getBoundingClientRect();
      setPlace({ x: clientX - left, y: clientY - top });
    };
    pane.addEventListener('pointermove', follow, { signal: unmounted.signal });
    pane.addEventListener('pointerleave', () => setPlace(null), { signal: unmounted.signal });
    return () => unmounted.abort();
  }, []);

  if (!place) return <div ref={ref} hidden />;
  const centre = { x: SIDE / 2, y: SIDE / 2 };
  const enlarged = mappingThrough(
    toSource(mapping, place),
    centre,
    mapping.scaleX * LENS_POWER,
    mapping.scaleY * LENS_POWER,
  );
  const image = imageAt(pyramid, levelFor(magnificationOf(enlarged)));
  const box = { left: place.x - centre.x, top: place.y - centre.y, width: SIDE, height: SIDE };
  return (
    <div ref={ref} className={styles.lens} style={box} data-testid="magnifier">
      {image && <ImageCanvas image={image} table={table} mapping={enlarged} size={box} />}
      {overlay(enlarged)}
    </div>
  );
}
