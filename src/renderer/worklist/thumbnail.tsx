import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Overlay } from '#shared/contract/case.ts';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import type { Point } from '#shared/picture.ts';
import { call } from '../bridge.ts';
import styles from './thumbnail.module.css';
import { LINGER_MS } from './use-overlay.ts';

interface ThumbnailProps {
  row: Pick<WorklistRow, 'id' | 'width' | 'height'>;
  overlay: Overlay | null;
  onDrawn?: () => void;
}

const pointList = (points: Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(' ');

/** Decodes off the page's thread, straight to the size shown, and leaves nothing in the browser's image cache. */
async function draw(canvas: HTMLCanvasElement, { id, width, height }: ThumbnailProps['row']): Promise<void> {
  const scale = devicePixelRatio * Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
  const jpeg = await call('thumbnail', { imageId: id });
  const bitmap = await createImageBitmap(new Blob([jpeg as Uint8Array<ArrayBuffer>]), {
    resizeWidth: Math.ceil(width * scale),
    resizeHeight: Math.ceil(height * scale),
    resizeQuality: 'medium',
  });
  [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  bitmap.close();
}

function OverlayShapes({ overlay: { outline, band, source } }: { overlay: Overlay }): ReactNode {
  const onBreast = outline.chestWall === 'left' ? Math.max : Math.min;
  const side = (columns: number[]): Point[] =>
    columns.map((x, i) => ({ x: onBreast(x, outline.chestWallX), y: outline.y[i] }));
  return (
    <g data-source={source}>
      {band && <polygon points={pointList([...side(band.bandNear), ...side(band.bandFar).reverse()])} />}
      <polyline points={pointList(visibleEdge(outline))} />
    </g>
  );
}

/** An image as it is stored, with its outline. Give it the image's id as a key. */
export function Thumbnail({ row, overlay, onDrawn }: ThumbnailProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  // A failure leaves the box black; the viewer names the cause when the case is opened.
  const load = useEffectEvent(() => canvas.current && draw(canvas.current, row).then(onDrawn, () => {}));
  useEffect(() => {
    const timer = setTimeout(() => load(), LINGER_MS);
    return () => clearTimeout(timer);
  }, []);

  return (
    <div className={styles.thumbnail} aria-hidden>
      <canvas ref={canvas} width={1} height={1} />
      <svg viewBox={`0 0 ${row.width} ${row.height}`}>{overlay && <OverlayShapes overlay={overlay} />}</svg>
    </div>
  );
}
