import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runtimeFolder } from '#platform/runtime-paths.ts';
import { runProgram } from '#platform/setup/run-program.ts';
import { cliPath, pecline } from '#test/support/cli.ts';
import { scratch } from '#test/support/scratch.ts';
import { zipOf } from '#test/imaging/pictures.ts';

function cacheWith(...runtimes) {
  const cache = scratch();
  for (const name of runtimes) symlinkSync(runtimeFolder(name), runtimeFolder(name, cache));
  return cache;
}

describe('setting up Electron', () => {
  /** Runs set-up against a stand-in for Electron's releases, and gives the version that it installed. */
  async function setUpFrom(respond) {
    const server = createServer(respond);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const cache = cacheWith('cpu');
    const { code, stderr } = await pecline(['setup'], {
      PECLINE_CACHE: cache,
      PECLINE_ELECTRON_FROM: '',
      ELECTRON_MIRROR: `http://127.0.0.1:${server.address().port}/`,
      electron_config_cache: scratch(),
      electron_use_remote_checksums: '1',
    });
    expect(code, stderr).toBe(0);
    return readFileSync(join(runtimeFolder('electron', cache), 'version'), 'utf8');
  }

  it('takes its own release where that is in reach', async () => {
    const zip = await zipOf({ version: 'released' });
    const checksum = createHash('sha256').update(zip).digest('hex');
    const sums = (url) => `${checksum} *electron-${url.split('/')[1]}-linux-x64.zip`;
    const version = await setUpFrom(({ url }, response) =>
      response.end(url.endsWith('.zip') ? zip : sums(url)),
    );
    expect(version).toBe('released');
  });

  it("takes conda-forge's otherwise", async () => {
    expect(await setUpFrom((request) => request.socket.destroy())).toBe('41.1.0');
  });
});

// On a connected machine this downloads CUDA, which then finds no GPU.
it('falls back to the CPU, with the reason, beside an NVIDIA device on which CUDA cannot run', async () => {
  const env = { PECLINE_CACHE: cacheWith('cpu', 'electron') };
  const withDevice = ['--bind', '/', '/', '--dev', '/dev', '--ro-bind', '/dev/null', '/dev/nvidiactl'];
  const run = (command) => runProgram('bwrap', [...withDevice, process.execPath, cliPath, command], { env });
  await run('setup');
  expect(JSON.parse(await run('doctor'))).toMatchObject({
    backend: 'tensorflow',
    why: expect.stringMatching(/^TensorFlow for CUDA could not be installed \(.+\).* CPU is the fastest/),
  });
});
