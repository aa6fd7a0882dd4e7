import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { electronPath, swiftShaderIcdPath } from '#platform/electron-runtime.ts';
import { canRunTensorflow, findEngineRuntimes } from '#platform/engine-runtime.ts';
import { runProgram } from '#platform/setup/run-program.ts';
import { pecline } from '#test/support/cli.ts';
import { scratch } from '#test/support/scratch.ts';

afterEach(() => void vi.unstubAllEnvs());

async function withEmptyCache() {
  vi.stubEnv('PECLINE_CACHE', scratch());
  vi.resetModules();
  return {
    ...(await import('#platform/runtime-paths.ts')),
    ...(await import('#platform/engine-runtime.ts')),
    ...(await import('#platform/electron-runtime.ts')),
  };
}

describe.runIf(canRunTensorflow)('the runtimes that set-up installs', () => {
  it('include a TensorFlow that computes', async () => {
    const [{ node, tensorflowPackage, env }] = findEngineRuntimes().installed;
    const script = `util.isNullOrUndefined = (value) => value == null; util.isArray = Array.isArray;
      require(process.argv[1]).matMul([[1, 2]], [[3], [4]]).dataSync().join()`;
    expect(await runProgram(node, ['--print', script, tensorflowPackage], { env })).toBe('11\n');
  });

  it('include an Electron with its software GPU', async () => {
    const env = { ELECTRON_RUN_AS_NODE: '1' };
    const version = await runProgram(electronPath(), ['--print', 'process.versions.electron'], { env });
    expect(Number.parseInt(version)).toBeGreaterThanOrEqual(41);
    expect(existsSync(swiftShaderIcdPath())).toBe(true);
  });

  it('are found by a job with another home folder', async () => {
    const { stdout } = await pecline(['doctor'], { HOME: scratch(), XDG_CACHE_HOME: '', PECLINE_CACHE: '' });
    expect(JSON.parse(stdout).backend).toBe('tensorflow');
  });

  it('are asked for by command where they are missing', async () => {
    const platform = await withEmptyCache();
    expect(platform.findEngineRuntimes().installed).toEqual([]);
    expect(platform.findEngineRuntimes().reasons.at(-1)).toContain('npm run setup');
    expect(platform.electronPath).toThrow('npm run setup');
  });

  it('give the cause of a failed installation as the reason for a slower backend', async () => {
    const platform = await withEmptyCache();
    writeFileSync(platform.failureNotePath('cpu'), 'The system package g++ is missing.');
    expect(platform.findEngineRuntimes().reasons.at(-1)).toContain('g++ is missing');
  });
});

describe.runIf(canRunTensorflow)('installing a runtime pack', () => {
  function pack(manifest) {
    const folder = scratch();
    mkdirSync(join(folder, 'runtime'));
    writeFileSync(join(folder, 'pack.json'), JSON.stringify(manifest));
    execFileSync('tar', ['-czf', 'pack.tar.gz', 'pack.json', 'runtime'], { cwd: folder });
    return join(folder, 'pack.tar.gz');
  }
  const current = { format: 1, kind: 'cpu', recipe: 'tensorflow-2.19-cpu' };

  it.each([
    ['a file of another kind', () => import.meta.filename, 'is not a runtime pack'],
    ['a newer format', () => pack({ ...current, format: 2 }), 'another version of Pecline'],
    [
      'another TensorFlow',
      () => pack({ ...current, recipe: 'tensorflow-3.0-cpu' }),
      'another version of Pecline',
    ],
    ['a runtime that does not start', () => pack(current), 'node failed'],
  ])('refuses %s and keeps the installed runtime', async (_, file, message) => {
    const cache = scratch();
    mkdirSync(join(cache, current.recipe, 'kept'), { recursive: true });
    const { code, stderr } = await pecline(['runtime', 'install', file()], { PECLINE_CACHE: cache });
    expect(stderr).toContain(message);
    expect(code).toBe(1);
    expect(readdirSync(cache, { recursive: true })).toEqual([current.recipe, join(current.recipe, 'kept')]);
  });
});
