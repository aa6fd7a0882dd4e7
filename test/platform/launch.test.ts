import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { appRoot } from '#platform/app-paths.ts';
import { nodeIn, runtimeFolder } from '#platform/runtime-paths.ts';
import { scratch } from '#test/support/scratch.ts';

/** Starts the command under a Node that says it is 20, beside a cache that holds this one. */
function launchUnderOldNode(args, inRestarted = '') {
  const cache = scratch();
  const cachedNode = nodeIn(runtimeFolder('node', cache));
  mkdirSync(dirname(cachedNode), { recursive: true });
  symlinkSync(process.execPath, cachedNode);
  const preload = join(cache, 'preload.cjs');
  writeFileSync(
    preload,
    `if (process.send) { console.error('restarted'); ${inRestarted} }
     else Object.defineProperty(process.versions, 'node', { value: '20.19.0' });`,
  );
  const env = { ...process.env, PECLINE_CACHE: cache, NODE_OPTIONS: `--require "${preload}"` };
  return spawn(process.execPath, [join(appRoot, 'bin/pecline.js'), ...args], { cwd: cache, env });
}

describe('the command under an old Node', () => {
  it("starts again under the set-up's, with its arguments and exit code", async () => {
    const command = launchUnderOldNode(['runtime', 'pack', '--kind', 'two words']);
    const [stderr, [code]] = await Promise.all([text(command.stderr), once(command, 'exit')]);
    expect(stderr).toMatch(/^restarted\n.*'two words' is invalid/);
    expect(code).toBe(2);
  });

  it.each(['SIGTERM', 'SIGKILL'])('leaves no process behind after %s', async (signal) => {
    const command = launchUnderOldNode(['--version'], 'setTimeout(() => console.error("outlived"), 20_000);');
    const stderr = text(command.stderr); // Ends only when both processes have.
    await once(command.stdout, 'data');
    command.kill(signal);
    expect(await stderr).toBe('restarted\n');
  });
});
