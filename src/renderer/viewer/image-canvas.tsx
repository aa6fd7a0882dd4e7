import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Size } from '#shared/picture.ts';
import type { Mapping } from './mapping.ts';
import { type Paint, painterOn } from './paint.ts';
import { resample } from './resample.ts';

interface ImageCanvasProps {
  image: StoredImage;
  /** The grey of each level. */
  table: Uint8Array;
  mapping: Mapping;
  size: Size;
}

/** Has a pixel for each of the screen's. A change of window costs one pass over those, whatever the image's size. */
export function ImageCanvas({ image, table, mapping, size }: ImageCanvasProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const paint = useRef<Paint>(null);
  const ratio = devicePixelRatio;
  const [width, height] = [Math.ceil(size.width * ratio), Math.ceil(size.height * ratio)];
  const [x, y, scaleX, scaleY] = [mapping.x, mapping.y, mapping.scaleX, mapping.scaleY].map(
    (css) => css * ratio,
  );

  // Whole pixels, so that at 1:1 each screen pixel is one of the image's and not a blend of four.
  const tile = useMemo(
    () => resample(image, { x: Math.round(x), y: Math.round(y), scaleX, scaleY }, { width, height }),
    [image, x, y, scaleX, scaleY, width, height],
  );
  useLayoutEffect(() => {
    paint.current ??= painterOn(canvas.current!);
    paint.current(tile, table);
  }, [tile, table]);

  return (
    <canvas
      ref={canvas}
      width={width}
      height={height}
      style={{ width: width / ratio, height: height / ratio }}
    />
  );
}
