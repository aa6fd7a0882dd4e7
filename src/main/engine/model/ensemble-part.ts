import { z } from 'zod';
import { boundaryPartSchema, gridSchema } from './boundary-part.ts';
import { weightsSchema } from './weights.ts';

const size = z.int().positive().max(256);

const denseNetSchema = z.object({
  /** The channels that each layer adds. */
  growth: size,
  /** The layers of each dense block. */
  blocks: z.array(size).min(1).max(5),
});

/** Networks that each regress the boundary's column in every row. Their spread is the band. */
export const ensemblePartSchema = boundaryPartSchema.omit({ recipe: true, weights: true }).extend({
  recipe: z.object({ grid: gridSchema, network: denseNetSchema }),
  members: z.array(weightsSchema).min(2).max(16),
});
export type EnsemblePart = z.infer<typeof ensemblePartSchema>;
