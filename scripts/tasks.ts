// What each npm script does.
import { writeFile } from 'node:fs/promises';
import { cacheFolder, cacheNotePath } from '#platform/runtime-paths.ts';
import { setUpEngine, setUpWindow } from '#platform/setup/set-up.ts';
import { ensureSystemPackages, type SystemNeeds } from '#platform/setup/system-packages.ts';
import { isUserError, UserError } from '#shared/user-error.ts';
import { build, buildIfStale } from './build.ts';
import { hasDisplay, withDisplay } from './display.ts';
import { runScript, toolPath } from './tools.ts';

/** The independent programs that the tests check against, and WebGPU's Vulkan loader. */
const TEST_NEEDS: SystemNeeds = {
  dcmdump: 'dcmtk',
  dciodvfy: 'dicom3tools',
  Orthanc: 'orthanc',
  openssl: 'openssl',
  pgrep: 'procps',
  strace: 'strace',
  'libvulkan.so.1': 'libvulkan1',
};

const DIST_NEEDS: SystemNeeds = { xz: 'xz-utils', strip: 'binutils', 'dpkg-deb': 'dpkg' };
const SLOW_TEST_NEEDS: SystemNeeds = {
  ...TEST_NEEDS,
  ...DIST_NEEDS,
  bwrap: 'bubblewrap',
  xdotool: 'xdotool',
};

/** Resolves to whether the window can open; the command line works either way. */
async function setUp(retry: boolean): Promise<boolean> {
  await setUpEngine({ retry });
  await writeFile(cacheNotePath, cacheFolder);
  await buildIfStale();
  return setUpWindow();
}

async function setUpAll(needs: SystemNeeds): Promise<void> {
  const found = [await setUp(false), await ensureSystemPackages(needs)];
  if (found.includes(false)) throw new UserError('Install the system packages named above, then try again.');
}

async function runWithDisplay(needs: SystemNeeds, args: string[]): Promise<number> {
  await setUpAll({ ...needs, ...(!hasDisplay && { Xvfb: 'xvfb' }) });
  return withDisplay((env) => runScript(args, env));
}

function test(suite: 'quick' | 'slow', args: string[]): Promise<number> {
  const needs = suite === 'slow' ? SLOW_TEST_NEEDS : TEST_NEEDS;
  return runWithDisplay(needs, [toolPath('vitest'), 'run', '--project', suite, ...args]);
}

/** Each takes the script's arguments, and may resolve to an exit code. */
const tasks: Record<string, (args: string[]) => Promise<number | void>> = {
  async setup() {
    const canOpen = await setUp(true);
    console.error(
      canOpen ? 'Pecline is set up.' : 'The command line is set up; the window needs those packages.',
    );
  },
  async start(args) {
    await setUpAll({});
    process.chdir(process.env.INIT_CWD ?? '.'); // The user's paths are relative to where they stand.
    return runScript([`${import.meta.dirname}/../bin/pecline.js`, ...args]);
  },
  build,
  async dist(args) {
    await setUp(true);
    if (!(await ensureSystemPackages(DIST_NEEDS))) return 1;
    return runScript(['scripts/dist/main.ts', ...args]);
  },
  test: (args) => test('quick', args),
  'test:slow': (args) => test('slow', args),
  script: (args) => runWithDisplay({}, args),
  typecheck: () => runScript([toolPath('typescript', 'tsc'), '--build']),
  lint: async () =>
    (await runScript([toolPath('oxlint')])) ||
    runScript([toolPath('prettier'), '--check', '--log-level=warn', '.']),
};

const [name, ...args] = process.argv.slice(2);
try {
  process.exitCode = (await tasks[name](args)) ?? 0;
} catch (error) {
  if (!isUserError(error)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
