import { z } from 'zod';

// Everything here is in source-image pixels, with (0,0) at the top-left corner of the first pixel.

export const pointSchema = z.object({ x: z.number(), y: z.number() });

export const chestWallSchema = z.enum(['left', 'right']);
export type ChestWall = z.infer<typeof chestWallSchema>;

const MAX_OUTLINE_POINTS = 16_384;
export const columnsSchema = z.array(z.number()).max(MAX_OUTLINE_POINTS);

/**
 * The muscle lies between `chestWallX` and the polyline (`x`, `y`), from its first row to its last.
 * `y` ascends. Below the tip `x` lies at or behind the chest wall. No points means no muscle.
 */
export const outlineSchema = z.object({
  chestWall: chestWallSchema,
  chestWallX: z.number(),
  y: columnsSchema,
  x: columnsSchema,
});
export type Outline = z.infer<typeof outlineSchema>;

/** The 95% band's edges at each `y`, nearer to and further from the chest wall. */
export const bandSchema = z.object({ bandNear: columnsSchema, bandFar: columnsSchema });
export type Band = z.infer<typeof bandSchema>;

export const findingSchema = z.enum(['segmented', 'no-muscle', 'not-mlo']);
export type Finding = z.infer<typeof findingSchema>;
