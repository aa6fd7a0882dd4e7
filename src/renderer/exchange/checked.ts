import type { z } from 'zod';
import { UserError } from '#shared/user-error.ts';

/** What was typed, or the first thing wrong with it. Main checks it again, but speaks of the call and not the form. */
export function checked<Schema extends z.ZodType>(schema: Schema, typed: z.input<Schema>): z.output<Schema> {
  const result = schema.safeParse(typed);
  if (!result.success) throw new UserError(result.error.issues[0].message);
  return result.data;
}
