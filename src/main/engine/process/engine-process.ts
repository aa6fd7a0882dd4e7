import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { entryPath } from '#platform/app-paths.ts';
import { UserError } from '#shared/user-error.ts';
import type { ReportProgress, TrainingProgress } from '../training/budget.ts';
import { onMessages, type Reply, send } from './messages.ts';
import type { Service } from './service.ts';

/** The process ended before it answered. */
export class EngineStopped extends UserError {}

interface Pending {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
  report?: ReportProgress;
}

export type ArgsOf<Name extends keyof Service> = Parameters<Service[Name]>[0];
export type ResultOf<Name extends keyof Service> = Promise<Awaited<ReturnType<Service[Name]>>>;

const LOG_KEPT = 2000;

/** A running engine, seen from its parent. */
export class EngineProcess {
  /** Settles when the process is gone, for whatever cause. */
  readonly stopped: Promise<EngineStopped>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #pending = new Map<number, Pending>();
  #nextId = 0;
  #log = '';

  constructor(node: string, env: Record<string, string>) {
    this.#child = spawn(node, [entryPath('engine')], { env: { ...process.env, ...env }, windowsHide: true });
    this.#child.stderr.on('data', (chunk) => (this.#log = (this.#log + chunk).slice(-LOG_KEPT)));
    // A write to a dead process fails; `stopped` reports the death.
    this.#child.stdin.on('error', () => {});
    onMessages(this.#child.stdout, (reply: Reply) => this.#receive(reply));
    this.stopped = new Promise((resolve) => {
      this.#child.on('error', ({ message }) =>
        resolve(new EngineStopped(`The engine could not start: ${message}`)),
      );
      this.#child.on('close', (code, signal) => {
        const cause = this.#log.split('\n').findLast((line) => /error|fatal|^F/i.test(line)) ?? '';
        resolve(new EngineStopped(`The engine stopped (${signal ?? `exit ${code}`}). ${cause}`.trim()));
      });
    });
    void this.stopped.then((error) => this.#pending.forEach(({ reject }) => reject(error)));
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  async call<Name extends keyof Service>(
    name: Name,
    args: ArgsOf<Name>,
    report?: ReportProgress,
  ): ResultOf<Name> {
    if (!this.#child.stdin.writable) throw await this.stopped;
    const id = this.#nextId++;
    send(this.#child.stdin, { id, name, args });
    return new Promise<never>((resolve, reject) => this.#pending.set(id, { resolve, reject, report }));
  }

  /** The engine keeps nothing that outlives it, so it is ended at once. */
  async close(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.stopped;
  }

  #receive(reply: Reply): void {
    const { resolve, reject, report } = this.#pending.get(reply.id)!;
    if (reply.kind === 'progress') return report?.(reply.value as TrainingProgress);
    this.#pending.delete(reply.id);
    if (reply.kind === 'result') resolve(reply.value as never);
    else reject(Object.assign(new Error(reply.message), { name: reply.name, stack: reply.stack }));
  }
}
