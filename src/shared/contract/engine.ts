import { z } from 'zod';

export const backendSchema = z.enum(['tensorflow', 'webgpu', 'wasm']);
export type Backend = z.infer<typeof backendSchema>;

export const backendReportSchema = z.object({
  backend: backendSchema,
  device: z.string(),
  /** Why this backend, and why not a faster one. */
  why: z.string(),
  canTrain: z.boolean(),
});
export type BackendReport = z.infer<typeof backendReportSchema>;

export type EngineState =
  | { phase: 'starting' | 'restarting' }
  | { phase: 'ready'; report: BackendReport; modelId: string }
  | { phase: 'failed'; cause: string };
