import { METHODS } from '#engine/methods/catalogue.ts';
import type { Task } from '#engine/model/model.ts';

export type { Task };

export const TASKS: Task[] = ['pectoral', 'mask'];

export function methodsFor(task?: Task): string[] {
  return Object.keys(METHODS).filter((name) => !task || METHODS[name].tasks.includes(task));
}
