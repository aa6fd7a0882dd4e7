import { z } from 'zod';
import { timeSchema } from './ids.ts';

/** Each role may do what those before it may: an annotator reads, a radiologist adjudicates, a lead manages. */
export const ROLES = ['annotator', 'radiologist', 'lead'] as const;
export const roleSchema = z.enum(ROLES);
export type Role = z.infer<typeof roleSchema>;

export const readerNameSchema = z.string().trim().min(1).max(255);

export const readerSchema = z.object({
  id: z.uuid(),
  name: readerNameSchema,
  role: roleSchema,
  /** When projects merge, the later name and role win. */
  changedAt: timeSchema,
});
export type Reader = z.infer<typeof readerSchema>;

export function mayActAs(reader: Pick<Reader, 'role'>, role: Role): boolean {
  return ROLES.indexOf(reader.role) >= ROLES.indexOf(role);
}

export const MAX_READS = 20;
export const readCountSchema = z.int().min(1).max(MAX_READS);

/** How a project's images are read. A lead sets it. */
export const protocolSchema = z.object({
  readsPerImage: readCountSchema,
  /** While an image still needs reads, a reader sees no other's outline before signing. */
  blind: z.boolean(),
  /** Nor the model's. */
  hideModel: z.boolean(),
  /** Two reads that overlap less, or lie further apart on average, go to adjudication. */
  minDice: z.number().min(0).max(1),
  maxDistanceMm: z.number().positive(),
});
export type Protocol = z.infer<typeof protocolSchema>;

export const DEFAULT_PROTOCOL: Protocol = {
  readsPerImage: 1,
  blind: true,
  hideModel: false,
  minDice: 0.9,
  maxDistanceMm: 3,
};
