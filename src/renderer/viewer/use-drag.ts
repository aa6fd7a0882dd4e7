import { type DOMAttributes, type PointerEvent, useRef } from 'react';
import type { Point } from '#shared/picture.ts';

export const RIGHT_BUTTON = 2;

/** What follows a press, until the pointer is released. */
export interface Drag {
  move: (to: Point) => void;
  end?: () => void;
}

/** In CSS pixels from the corner of the element that handles the event. */
export function placeOf(event: { clientX: number; clientY: number; currentTarget: Element }): Point {
  const { left, top } = event.currentTarget.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** Props for an element on which each press may start a drag, which goes on outside it. */
export function useDrag(start: (at: Point, event: PointerEvent) => Drag | undefined): DOMAttributes<Element> {
  const drag = useRef<Drag>(undefined);
  const end = (): void => {
    drag.current?.end?.();
    drag.current = undefined;
  };
  return {
    onPointerDown: (event) => {
      end();
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = start(placeOf(event), event);
    },
    onPointerMove: (event) => drag.current?.move(placeOf(event)),
    onPointerUp: end,
    onLostPointerCapture: end,
  };
}
