import type { Point } from '#shared/picture.ts';
import { clamp } from '#shared/statistics.ts';
import { type Camera, type Hanging, mappingOf } from './hanging.ts';
import { toScreen, toSource } from './mapping.ts';

const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 64;
/** How much of the pane a framed region takes. */
const FRAMED_SHARE = 0.9;

export function panned(hanging: Hanging, camera: Camera, by: Point): Camera {
  return { ...camera, pan: { x: camera.pan.x + hanging.panSign * by.x, y: camera.pan.y + by.y } };
}

/** The camera at a zoom that shows a source point at a place in the pane. */
function aimed(hanging: Hanging, zoom: number, source: Point, place: Point): Camera {
  const camera = { zoom: clamp(zoom, LEAST_ZOOM, MOST_ZOOM), pan: { x: 0, y: 0 } };
  const landed = toScreen(mappingOf(hanging, camera), source);
  return panned(hanging, camera, { x: place.x - landed.x, y: place.y - landed.y });
}

/** Keeps what is under `place` there. */
export function zoomedAt(hanging: Hanging, camera: Camera, zoom: number, place: Point): Camera {
  return aimed(hanging, zoom, toSource(mappingOf(hanging, camera), place), place);
}

/** Fills the pane with the box around some source points. */
export function framing(hanging: Hanging, points: Point[]): Camera {
  const { pane, scaleX, scaleY } = hanging;
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const zoom = Math.min(
    pane.width / Math.abs((right - left) * scaleX),
    pane.height / Math.abs((bottom - top) * scaleY),
  );
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  return aimed(hanging, FRAMED_SHARE * zoom, middle, { x: pane.width / 2, y: pane.height / 2 });
}
