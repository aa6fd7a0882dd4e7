import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import type { StoredImage } from '#shared/greyscale/stored-image.ts';
import type { Size } from '#shared/picture.ts';
import type { Mapping } from './mapping.ts';
import { type Paint, painterOn } from './paint.ts';
import { inScreenPixels, tileOf } from './tiles.ts';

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
  const { width, height } = inScreenPixels(size);
  const tile = useMemo(() => tileOf(image, mapping, size), [image, mapping, size]);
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
