import { InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { backendSchema } from '#shared/contract/engine.ts';
import { type WorklistFilter, worklistFilterSchema, worklistQuerySchema } from '#shared/contract/worklist.ts';

export const backendOption = (): Option =>
  new Option('--backend <name>', 'what runs the model (default: the fastest here)').choices(
    backendSchema.options,
  );

export const modelOption = (): Option =>
  new Option('--model <file>', 'a model file (default: the starter model)');

export const readerOption = (): Option =>
  new Option('--reader <name>', 'act as this reader (default: a lead)');

export const filterOption = (byDefault: WorklistFilter): Option =>
  new Option('--filter <filter>', 'which images').choices(worklistFilterSchema.options).default(byDefault);

export const searchOption = (): Option =>
  new Option(
    '--search <words>',
    'only those with all these words in their file name or patient’s details',
  ).argParser(parsedBy(worklistQuerySchema.shape.search));

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** Makes a value that the contract would refuse a mistake of usage. */
export function parsedBy<Value>(schema: z.ZodType<Value>): (given: unknown) => Value {
  return (given) => {
    const result = schema.safeParse(given);
    if (!result.success) throw new InvalidArgumentError(result.error.issues[0].message);
    return result.data;
  };
}

export function positiveNumber(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}
