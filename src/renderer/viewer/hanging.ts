import type { ImageFacts } from '#shared/contract/image.ts';
import type { ChestWall, Outline } from '#shared/contract/outline.ts';
import type { Point, Size } from '#shared/picture.ts';
import { type Mapping, mappingThrough } from './mapping.ts';

export interface Hangable {
  facts: ImageFacts;
  /** As found in the pixels; null until it has been. */
  wall: Pick<Outline, 'chestWall' | 'chestWallX'> | null;
}

/** One camera serves a pair, whose right breast moves as the left one's mirror image. */
export interface Camera {
  /** 1 fits the whole image. */
  zoom: number;
  /** In CSS pixels. */
  pan: Point;
}

export const FIT: Camera = { zoom: 1, pan: { x: 0, y: 0 } };

/** An image's place in its pane before any zoom or pan: its `anchor` lies on the pane's `home`. */
export interface Hanging {
  pane: Size;
  anchor: Point;
  home: Point;
  scaleX: number;
  scaleY: number;
  /** -1 where the camera's pan is mirrored. */
  panSign: 1 | -1;
}

/** The first letter of Patient Orientation's rows says where they lead: to the back, or to the nipple. */
const WALL_OF_ROWS: Record<string, ChestWall> = { P: 'right', A: 'left' };

function storedWall({ facts, wall }: Hangable): ChestWall | undefined {
  return wall?.chestWall ?? WALL_OF_ROWS[facts.orientation?.[0][0] ?? ''];
}

/** A right breast hangs with its chest wall on the right, and either with the axilla up (IHE Mammography Image). */
export function flipsOf(image: Hangable): { across: boolean; down: boolean } {
  const { laterality, orientation } = image.facts;
  const wall = storedWall(image);
  const columns = orientation && orientation[0][0] in WALL_OF_ROWS ? orientation[1] : '';
  return {
    across: laterality !== null && wall !== undefined && (wall === 'right') !== (laterality === 'R'),
    // On a CC view the axilla is the lateral side, which is the breast's own letter.
    down: columns[0] === 'H' || columns[0] === laterality,
  };
}

/** One image in the middle of the box, or a right and a left breast at one scale with their chest walls meeting. */
export function hang(images: Hangable[], box: Size): Hanging[] {
  // Whole pixels, so that no seam opens between a pair.
  const pane = { width: Math.floor(box.width / images.length), height: box.height };
  const inMillimetres = images.every(({ facts }) => facts.spacing);
  const pixelOf = ({ spacing }: ImageFacts): Point =>
    spacing
      ? { x: spacing.x / (inMillimetres ? 1 : spacing.y), y: inMillimetres ? spacing.y : 1 }
      : { x: 1, y: 1 };
  const fit = Math.min(
    ...images.flatMap(({ facts }) => [
      pane.width / (facts.width * pixelOf(facts).x),
      pane.height / (facts.height * pixelOf(facts).y),
    ]),
  );
  return images.map((image, index) => {
    const { facts, wall } = image;
    const flips = flipsOf(image);
    const [alone, onLeft] = [images.length === 1, index === 0];
    const wallX = wall?.chestWallX ?? (onLeft !== flips.across ? facts.width : 0);
    return {
      pane,
      anchor: { x: alone ? facts.width / 2 : wallX, y: facts.height / 2 },
      home: { x: alone ? pane.width / 2 : onLeft ? pane.width : 0, y: pane.height / 2 },
      scaleX: fit * pixelOf(facts).x * (flips.across ? -1 : 1),
      scaleY: fit * pixelOf(facts).y * (flips.down ? -1 : 1),
      panSign: !alone && onLeft ? -1 : 1,
    };
  });
}

export function mappingOf(
  { anchor, home, scaleX, scaleY, panSign }: Hanging,
  { zoom, pan }: Camera,
): Mapping {
  return mappingThrough(
    anchor,
    { x: home.x + panSign * pan.x, y: home.y + pan.y },
    scaleX * zoom,
    scaleY * zoom,
  );
}
