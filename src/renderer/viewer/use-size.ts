import { type RefObject, useLayoutEffect, useState } from 'react';
import type { Size } from '#shared/picture.ts';

/** An element's size in CSS pixels. It is a new object too when the window moves to a display of another density. */
export function useSize(ref: RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      setSize(width > 0 && height > 0 ? { width, height } : null);
    });
    observer.observe(ref.current!, { box: 'device-pixel-content-box' });
    return () => observer.disconnect();
  }, [ref]);
  return size;
}
