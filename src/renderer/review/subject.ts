import { visibleEdge } from '#shared/boundary/edge.ts';
import { columnAtDepth, type Wall } from '#shared/boundary/edits/depth.ts';
import type { Draft } from '#shared/contract/label.ts';
import type { Point, Size } from '#shared/picture.ts';

/** Most muscles lie within these shares of an image. */
const USUAL = { width: 0.35, height: 0.65 };

/** What "zoom to the muscle" frames: the outline, or else the corner where a muscle would be. */
export function subjectOf({ finding, outline }: Draft, wall: Wall | null, image: Size): Point[] {
  if (finding === 'not-mlo' || !wall) return [];
  const edge = finding === 'segmented' ? visibleEdge(outline) : [];
  if (edge.length > 0) return [...edge, { x: outline.chestWallX, y: edge[0].y }];
  return [
    { x: columnAtDepth(wall, USUAL.width * image.width), y: 0 },
    { x: wall.chestWallX, y: USUAL.height * image.height },
  ];
}
