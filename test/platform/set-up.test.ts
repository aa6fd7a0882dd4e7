import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { downloadMicromamba } from '#platform/setup/conda.ts';
import { runProgram } from '#platform/setup/run-program.ts';
import { createWhole } from '#platform/setup/staging.ts';
import { missingPackages } from '#platform/setup/system-packages.ts';
import { scratch } from '#test/support/scratch.ts';

describe('a runtime folder', () => {
  it('leaves nothing behind when its installation fails half way', async () => {
    const cache = scratch();
    const failing = createWhole(join(cache, 'runtime'), async (path) => {
      mkdirSync(path);
      throw new Error('disc full');
    });
    await expect(failing).rejects.toThrow('disc full');
    expect(readdirSync(cache)).toEqual([]);
  });

  it('stays as the first of two racing set-ups made it', async () => {
    const target = join(scratch(), 'runtime');
    const writing = (name) => async (path) => {
      mkdirSync(path);
      writeFileSync(join(path, name), '');
    };
    await createWhole(target, async (path) => {
      await createWhole(target, writing('first'));
      await writing('second')(path);
    });
    expect(readdirSync(target)).toEqual(['first']);
  });
});

describe('downloading micromamba', () => {
  const program = '#!/bin/sh\necho ready\n';

  async function release(served) {
    const checksum = createHash('sha256').update(program).digest('hex');
    const server = createServer((request, response) =>
      response.end(request.url.endsWith('.sha256') ? `${checksum}\n` : served),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return `http://127.0.0.1:${server.address().port}`;
  }

  it('gives a program that runs', async () => {
    const target = join(scratch(), 'micromamba');
    await downloadMicromamba(target, await release(program));
    expect(await runProgram(target, [])).toBe('ready\n');
  });

  it('keeps nothing of a download that was cut short', async () => {
    const target = join(scratch(), 'micromamba');
    await expect(downloadMicromamba(target, await release(program.slice(0, 9)))).rejects.toThrow('damaged');
    expect(existsSync(target)).toBe(false);
  });
});

it.runIf(process.platform === 'linux')(
  'names the packages of missing libraries and programs, and no others',
  async () => {
    const needs = {
      'libc.so.6': 'libc6',
      'libabsent.so.1': 'libabsent1',
      sh: 'dash',
      'absent-tool': 'absent',
    };
    expect(await missingPackages(needs)).toEqual(['libabsent1', 'absent']);
  },
);
