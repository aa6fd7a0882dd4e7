import type { Point } from '#shared/picture.ts';
import { argmax, clamp } from '#shared/statistics.ts';
import { type Camera, FIT, type Hanging, mappingOf } from './hanging.ts';
import { toScreen, toSource } from './mapping.ts';

const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 64;
/** How much of the pane a framed region takes, and how far a small one is enlarged. */
const FRAMED_SHARE = 0.85;
const MOST_FRAMED_ZOOM = 3.5;
const FRAMED_MARGIN = 12;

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

export function boxOf(points: Point[]): { middle: Point; width: number; height: number } {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return {
    middle: { x: (left + right) / 2, y: (top + bottom) / 2 },
    width: right - left,
    height: bottom - top,
  };
}

function framingOne(hanging: Hanging, points: Point[]): Camera {
  const { pane, scaleX, scaleY } = hanging;
  const { middle, width, height } = boxOf(points);
  const filling = Math.min(pane.width / Math.abs(width * scaleX), pane.height / Math.abs(height * scaleY));
  const zoom = Math.min(FRAMED_SHARE * filling, MOST_FRAMED_ZOOM);
  // A muscle starts at the image's top, so the spare room goes below it, where the tip may really lie.
  const y = FRAMED_MARGIN + Math.abs(zoom * height * scaleY) / 2;
  return aimed(hanging, zoom, middle, { x: pane.width / 2, y });
}

/** Fills the panes with some source points of each. A pair's chest walls stay together, at the larger one's zoom. */
export function framing(hangings: Hanging[], subjects: Point[][]): Camera {
  const cameras = subjects.flatMap((points, pane) =>
    points.length > 0 ? framingOne(hangings[pane], points) : [],
  );
  if (cameras.length === 0) return FIT;
  const { zoom, pan } = cameras[argmax(cameras.map((camera) => -camera.zoom))];
  return { zoom, pan: hangings.length > 1 ? { ...pan, x: 0 } : pan };
}
