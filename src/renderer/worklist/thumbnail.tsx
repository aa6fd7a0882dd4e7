import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { Overlay } from '#shared/contract/case.ts';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { call } from '../bridge.ts';
import { OverlayShapes } from './overlay-shapes.tsx';
import styles from './thumbnail.module.css';
import { LINGER_MS } from './use-overlay.ts';

interface ThumbnailProps {
  row: Pick<WorklistRow, 'id' | 'width' | 'height'>;
  overlay: Overlay | null | undefined;
}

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

/** An image as it is stored, with its outline. Give it the image's id as a key. */
export function Thumbnail({ row, overlay }: ThumbnailProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  // A failure leaves the box black; the viewer names the cause when the case is opened.
  const load = useEffectEvent(() => canvas.current && draw(canvas.current, row).catch(() => {}));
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
