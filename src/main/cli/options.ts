import { InvalidArgumentError, Option } from 'commander';
import { backendSchema } from '#shared/contract/engine.ts';

export const backendOption = (): Option =>
  new Option('--backend <name>', 'what runs the model (default: the fastest here)').choices(
    backendSchema.options,
  );

export const modelOption = (): Option =>
  new Option('--model <file>', 'a model file (default: the starter model)');

export const readerOption = (): Option =>
  new Option('--reader <name>', 'act as this reader (default: the one chosen last in the window)');

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function positiveNumber(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}
