import { z } from 'zod';

const numericArraySchema = z.object({
  shape: z.array(z.int().nonnegative()),
  values: z.instanceof(Float32Array<ArrayBufferLike>),
});
export type NumericArray = z.infer<typeof numericArraySchema>;

/** A network's parameters and running statistics, by path. */
export const weightsSchema = z.record(z.string(), numericArraySchema);
export type Weights = z.infer<typeof weightsSchema>;
