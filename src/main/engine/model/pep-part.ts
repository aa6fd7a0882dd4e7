import { z } from 'zod';
import { gridSchema, unetSchema } from './boundary-part.ts';
import { weightsSchema } from './weights.ts';

const dimensions = z.int().min(1).max(16);

const latentSchema = z.object({
  /** D: the size of the prior's and the posterior's space. */
  dimensions,
  /** k: how many principal directions are kept. With all D, the model is a plain Probabilistic U-Net. */
  components: dimensions,
  /** ILSR: whether a sample returns to D dimensions before the adapter. */
  reprojects: z.boolean(),
});
export type Latent = z.infer<typeof latentSchema>;

const projectionSchema = z.object({
  /** U_k, as D rows of k. Its columns are orthonormal. */
  basis: z.array(z.array(z.number())),
  /** m */
  centre: z.array(z.number()),
});
export type Projection = z.infer<typeof projectionSchema>;

export const pepSchema = z.object({
  backbone: unetSchema,
  /** The prior and posterior networks. */
  encoder: unetSchema,
  latent: latentSchema,
  projection: projectionSchema,
});
export type Pep = z.infer<typeof pepSchema>;

/** The PEP U-Net that varies a boundary model's line. */
export const alternativesPartSchema = z.object({ grid: gridSchema, pep: pepSchema, weights: weightsSchema });
export type AlternativesPart = z.infer<typeof alternativesPartSchema>;
