import pLimit from 'p-limit';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { outlinePolygon } from '#shared/boundary/edge.ts';
import type { Overlay } from '#shared/contract/case.ts';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import { defaultDisplay } from '#shared/greyscale/display.ts';
import type { Picture, Size } from '#shared/picture.ts';
import { call } from '../bridge.ts';
import { OverlayShapes } from '../worklist/overlay-shapes.tsx';
import { useGrid } from './grid-store.ts';
import styles from './grid.module.css';

/** An image is decoded this many times as tall as its tile, since a close-up shows about half of it. */
const DETAIL = 3;
const MOST_DETAIL = 1400;
/** A close-up's margin around the muscle, and its least height, as shares of the image's height. */
const MARGIN = 0.04;
const LEAST_HEIGHT = 0.35;

/** So that a case opened from the grid never waits behind a whole page. */
const inTurn = pLimit(2);

function paint(canvas: HTMLCanvasElement, { width, height, pixels }: Picture): void {
  const image = new ImageData(width, height);
  const colours = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) colours[i] = 0xff000000 | (pixels[i] * 0x010101);
  Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}

/** The SVG attributes that frame the muscle against its chest wall, or the whole image if there is none. */
function framing(size: Size, overlay: Overlay | null | undefined): Record<string, string> {
  const corners = overlay ? outlinePolygon(overlay.outline, size) : [];
  if (!overlay || corners.length === 0) return { viewBox: `0 0 ${size.width} ${size.height}` };
  const { chestWall, chestWallX } = overlay.outline;
  const margin = MARGIN * size.height;
  const width = Math.max(...corners.map(({ x }) => Math.abs(x - chestWallX))) + margin;
  const height = Math.max(...corners.map(({ y }) => y + margin), LEAST_HEIGHT * size.height);
  return {
    viewBox: `${chestWall === 'left' ? chestWallX : chestWallX - width} 0 ${width} ${height}`,
    preserveAspectRatio: chestWall === 'left' ? 'xMinYMin' : 'xMaxYMin',
  };
}

interface TilePictureProps {
  row: WorklistRow;
  overlay: Overlay | null | undefined;
  onSettled: (outcome: 'drawn' | 'failed') => void;
}

/** An image as it is stored, sharp enough to judge its outline by. */
export function TilePicture({ row, overlay, onSettled }: TilePictureProps): ReactNode {
  const { isCloseUp, showsOutlines } = useGrid();
  const canvas = useRef<HTMLCanvasElement>(null);

  const load = useEffectEvent(async () => {
    const tileHeight = canvas.current?.closest('svg')?.clientHeight;
    if (!tileHeight) return;
    const maxSize = Math.min(MOST_DETAIL, Math.ceil(DETAIL * tileHeight * devicePixelRatio));
    const image = await call('pixels', { imageId: row.id, maxSize }).catch(() => null);
    if (image && canvas.current) paint(canvas.current, defaultDisplay(image));
    onSettled(image ? 'drawn' : 'failed');
  });
  useEffect(() => void inTurn(() => load()), []);

  return (
    <svg className={styles.picture} aria-hidden {...framing(row, isCloseUp ? overlay : null)}>
      <foreignObject width={row.width} height={row.height}>
        <canvas ref={canvas} width={1} height={1} />
      </foreignObject>
      {overlay && showsOutlines && <OverlayShapes overlay={overlay} />}
    </svg>
  );
}
