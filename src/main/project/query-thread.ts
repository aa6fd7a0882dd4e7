import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { explained } from './storage-errors.ts';

const PROGRAM = `
  const { parentPort, workerData: { path, queries } } = require('node:worker_threads');
  const database = new (require('node:sqlite').DatabaseSync)(path, { readOnly: true, timeout: 30_000 });
  const values = queries.flatMap((sql) => database.prepare(sql).all().flatMap(Object.values));
  database.close();
  parentPort.postMessage(values);`;

/** The values of queries that read the whole database, and would hold up a reader if this thread ran them. */
export async function valuesOffThread(path: string, queries: string[]): Promise<string[]> {
  const worker = new Worker(PROGRAM, { eval: true, workerData: { path, queries } });
  try {
    const [values] = await once(worker, 'message');
    return values as string[];
  } catch (error) {
    throw explained(error);
  }
}
