// The engine process: answers requests from stdin, one at a time, and ends with its parent.
import { Console } from 'node:console';
import { flushCompileCache } from 'node:module';
import type { TrainingProgress } from '../training/budget.ts';
import { onMessages, type Request, send } from './messages.ts';
import { Service } from './service.ts';

// Stdout carries replies, so whatever a library prints goes to stderr.
globalThis.console = new Console(process.stderr);
process.stdin.on('end', () => process.exit());
process.stdout.on('error', () => process.exit());

const service = new Service();

async function answer({ id, name, args }: Request): Promise<void> {
  const report = (value: TrainingProgress): void => send(process.stdout, { id, kind: 'progress', value });
  try {
    const value = await service[name as keyof Service](args as never, report);
    send(process.stdout, { id, kind: 'result', value });
    flushCompileCache(); // Node would write it at exit, and the engine is killed.
  } catch (thrown) {
    const { name: errorName, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
    send(process.stdout, { id, kind: 'error', name: errorName, message, stack });
  }
}

let queue = Promise.resolve();
onMessages(process.stdin, (request: Request) => (queue = queue.then(() => answer(request))));
