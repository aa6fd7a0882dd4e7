import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { appRoot } from '#platform/app-paths.ts';
import { cacheFolder } from '#platform/runtime-paths.ts';
import { runProgram } from '#platform/setup/run-program.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';
import { scratch } from '#test/support/scratch.ts';

/** As a user has it: the system's own Node, and no runtime installed yet. */
function freshUser() {
  const folders = process.env.PATH.split(delimiter).filter((folder) => !folder.startsWith(cacheFolder));
  return { cwd: scratch(), env: { PATH: folders.join(delimiter), PECLINE_CACHE: scratch() } };
}

async function tarball() {
  const folder = scratch();
  await runProgram('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { cwd: appRoot });
  return join(folder, readdirSync(folder)[0]);
}

describe('installing with npm', () => {
  it.each([
    ['the packed tarball', tarball],
    ['a git address', async () => `git+${pathToFileURL(appRoot).href}`],
  ])('from %s gives a command that segments', async (_, source) => {
    const user = freshUser();
    writeFileSync(join(user.cwd, 'package.json'), '{}');
    await runProgram('npm', ['install', await source()], user);
    await writePhantoms(join(user.cwd, 'images'), 1);

    await runProgram(
      join(user.cwd, 'node_modules/.bin/pecline'),
      ['segment', 'images', '--out', 'results'],
      user,
    );

    const [result] = readdirSync(join(user.cwd, 'results')).filter((name) => name.endsWith('.json'));
    expect(JSON.parse(readFileSync(join(user.cwd, 'results', result), 'utf8')).status).toBe('segmented');
  });
});
