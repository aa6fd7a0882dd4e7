import { METHODS } from '#engine/methods/catalogue.ts';
import type { Task } from '#engine/model/model.ts';
import type { Latent } from '#engine/model/pep-part.ts';

export type { Latent, Task };

export const TASKS: Task[] = ['pectoral', 'mask'];

/** The default comes first. */
export function methodsFor(task: Task): string[] {
  return Object.keys(METHODS[task]);
}

/** Undefined for a method with no latent space. */
export function latentOf(task: Task, method: string): Latent | undefined {
  return METHODS[task][method].latent;
}
