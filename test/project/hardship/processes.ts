import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratch } from '#test/support/scratch.ts';

/** Spares each process the stripping of types. */
const NODE_COMPILE_CACHE = scratch();

export const busyStation = (...args: string[]) => [
  process.execPath,
  join(import.meta.dirname, 'busy-station.ts'),
  ...args,
];

/** Starts a command at the head of a process group, so that a kill takes its helpers too, as a crash would. */
export function start([program, ...args]: string[]) {
  const child = spawn(program, args, { detached: true, env: { ...process.env, NODE_COMPILE_CACHE } });
  const kill = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, 'SIGKILL');
  };
  onTestFinished(kill);
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (chunk) => (stdout += chunk));
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const ended = once(child, 'close').then(([code, signal]) => ({
    code: code as number | null,
    wasKilled: signal === 'SIGKILL',
    lines: stdout.split('\n').slice(0, -1),
    stderr,
  }));
  /** Resolves once it has printed something like this, or has ended. */
  const says = (pattern: RegExp) =>
    new Promise<unknown>((resolve) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', () => pattern.test(stdout + stderr) && resolve(undefined));
      void ended.then(resolve);
    });
  return { pid: child.pid!, kill, says, ended };
}
