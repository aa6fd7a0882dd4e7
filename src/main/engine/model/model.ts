import { z } from 'zod';
import { boundaryPartSchema } from './boundary-part.ts';
import { ensemblePartSchema } from './ensemble-part.ts';
import { maskPartSchema } from './mask-part.ts';
import { alternativesPartSchema } from './pep-part.ts';

const taskSchema = z.enum(['pectoral', 'mask']);
export type Task = z.infer<typeof taskSchema>;

/** One run of training. */
const stageSchema = z.object({
  method: z.string(),
  finishedAt: z.iso.datetime(),
  seed: z.int(),
  steps: z.int(),
  /** Digests of the images, which say nothing of their patients. */
  images: z.array(z.string()),
  /** Measured on patients that the run had not yet seen. */
  metrics: z.record(z.string(), z.number()),
});
export type Stage = z.infer<typeof stageSchema>;

const partsSchema = z
  .object({
    boundary: boundaryPartSchema,
    alternatives: alternativesPartSchema,
    ensemble: ensemblePartSchema,
    mask: maskPartSchema,
  })
  .partial();
export type Parts = z.infer<typeof partsSchema>;

export const modelSchema = z.object({
  task: taskSchema,
  /** Oldest first. */
  history: z.array(stageSchema),
  parts: partsSchema,
});
export type Model = z.infer<typeof modelSchema>;
