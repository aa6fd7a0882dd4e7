import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { UserError } from '#shared/user-error.ts';

export const hasDisplay: boolean =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Runs a job with the environment of a virtual display, if there is no real one. */
export async function withDisplay<T>(job: (env: Record<string, string>) => Promise<T>): Promise<T> {
  if (hasDisplay) return job({});
  const args = ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  try {
    const [number] = await Promise.race([once(server.stdio[3] as Readable, 'data'), once(server, 'exit')]);
    if (!Buffer.isBuffer(number)) throw new UserError('Xvfb, the virtual display, did not start.');
    return await job({ DISPLAY: `:${number.toString().trim()}` });
  } finally {
    server.kill();
  }
}
