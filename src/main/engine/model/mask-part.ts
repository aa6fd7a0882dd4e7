import { z } from 'zod';
import { unetSchema } from './boundary-part.ts';
import { pepSchema } from './pep-part.ts';
import { weightsSchema } from './weights.ts';

/** How an image of any shape meets a network's square grid. */
const layoutSchema = z.object({
  /** 2 looks only at the middle half of the width and of the height. */
  zoom: z.literal([1, 2]),
  /** The rows and columns of the network's output. Its input has `stride` times as many. */
  side: z.literal([64, 128]),
  stride: z.literal([1, 2]),
});
export type Layout = z.infer<typeof layoutSchema>;

const ssnSchema = z.object({
  backbone: unetSchema,
  /** Of the covariance between pixels. */
  rank: z.int().min(1).max(64),
  /** How many readers it tells apart; 1 for an SSN that is not conditioned. */
  styles: z.int().min(1).max(1024),
});
export type Ssn = z.infer<typeof ssnSchema>;

const networkSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('unet'), backbone: unetSchema }),
  z.object({ kind: z.literal('ssn'), ssn: ssnSchema }),
  z.object({
    kind: z.literal('pep'),
    pep: pepSchema,
    /** Whether a gate says how many readers would mark anything, which leaves the latent to vary the shape. */
    gated: z.boolean(),
  }),
]);
export type MaskNetwork = z.infer<typeof networkSchema>;

export const maskPartSchema = z.object({
  layout: layoutSchema,
  network: networkSchema,
  weights: weightsSchema,
});
export type MaskPart = z.infer<typeof maskPartSchema>;
