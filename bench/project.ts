// A project's jobs and a reader's calls at the usual size and at ten times it, as the window's main process runs them,
// and the same jobs as commands. The images are small and synthetic, so that the store is timed rather than the codecs.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { outlineToMask } from '#shared/boundary/mask.ts';
import type { Outline } from '#shared/contract/outline.ts';
import { median, range } from '#shared/statistics.ts';
import { UNMARKED } from '#workstation/reading/new-revision.ts';
import { Workstation } from '#workstation/workstation.ts';
import { padProject } from './support/pad-project.ts';
import { printFigures, runPecline, secondsFor } from './support/peer.ts';

type Timings = Record<string, Record<string, number>>;
type Jobs = Record<string, (turn: number) => Promise<unknown>>;

const { values: usual } = parseArgs({
  options: { labelled: { type: 'string', default: '150' }, listed: { type: 'string', default: '10000' } },
});
const SIZE = { width: 96, height: 256 };
const root = mkdtempSync(join(tmpdir(), 'pecline-bench-'));

function outlineOf(width: number): Outline {
  const y = range(0, 192);
  return { chestWall: 'left', chestWallX: 0, y, x: y.map((row) => width * (1 - row / 171)) };
}

const reading = {
  ...UNMARKED,
  finding: 'segmented',
  outline: outlineOf(50),
  method: 'drawn',
  modelId: null,
  seconds: 1,
} as const;

/** Two readers' masks for each image. */
function dataFolder(count: number): string {
  const folder = mkdtempSync(join(root, 'data-'));
  for (const [part, width] of Object.entries({ images: 90, 'masks/a': 50, 'masks/b': 52 })) {
    const { pixels } = outlineToMask(outlineOf(width), SIZE);
    for (let i = 0; i < count; i++) {
      const [path, header] = [
        join(folder, part, `${i}.pgm`),
        `P5\n#${i}\n${SIZE.width} ${SIZE.height} 255\n`,
      ];
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, Buffer.concat([Buffer.from(header), pixels]));
    }
  }
  return folder;
}

/** Medians of the time, and of this process's share of it. */
async function timeEach(jobs: Jobs, turns = 1): Promise<Timings> {
  const timings: Timings = {};
  for (const [name, job] of Object.entries(jobs)) {
    const [ms, cpuMs]: number[][] = [[], []];
    while (ms.length < turns) {
      const before = process.cpuUsage();
      ms.push(1000 * (await secondsFor(() => job(ms.length))));
      const { user, system } = process.cpuUsage(before);
      cpuMs.push((user + system) / 1000);
    }
    timings[name] = { ms: median(ms), cpuMs: median(cpuMs) };
  }
  return timings;
}

/** Adds the longest that a reader's call would have waited for the job to give way. */
async function timeBesideReader(jobs: Jobs): Promise<Timings> {
  const timings: Timings = {};
  for (const [name, job] of Object.entries(jobs)) {
    const delay = monitorEventLoopDelay({ resolution: 2 });
    delay.enable();
    await setTimeout(5);
    const { [name]: timing } = await timeEach({ [name]: job });
    await setTimeout(5);
    delay.disable();
    timings[name] = { ...timing, stallMs: delay.max / 1e6 };
  }
  return timings;
}

async function timeCommands(commands: Record<string, string[]>): Promise<Timings> {
  const timings: Timings = {};
  for (const [name, args] of Object.entries(commands))
    timings[name] = { ms: 1000 * (await secondsFor(() => runPecline([name, ...args]))) };
  return timings;
}

function wholeProjectJobs(station: Workstation, count: number): Promise<Timings> {
  const at = (name: string): string[] => [join(root, `${name}-${count}`)];
  const data = [dataFolder(count)];
  const inNewProject = async (name: string, job: () => Promise<unknown>): Promise<unknown> => {
    await station.call('createProject', undefined, at(name));
    return job();
  };
  const importData = (): Promise<unknown> => station.call('importImages', undefined, data);
  return timeBesideReader({
    import: () => inNewProject('project', importData),
    importAgain: importData,
    agreement: () => station.call('agreement'),
    verify: () => station.call('verifyProject'),
    backup: () => station.call('backUpProject', undefined, at('backup')),
    restore: () => station.call('restoreProject', undefined, [...at('backup'), ...at('restored')]),
    handOut: () => station.call('handOutBatch', {}, at('batch')),
    merge: () => inNewProject('merged', () => station.call('mergeBundle', undefined, at('batch'))),
    returnLabels: () => station.call('returnLabels', undefined, at('labels')),
  });
}

/** Ends by signing in the window, as a quick reader would, while a command merges into the same project. */
async function commandLineJobs(station: Workstation, count: number): Promise<Timings> {
  const at = (name: string): string => join(root, `${name}-${count}`);
  const timings = await timeCommands({
    import: [at('scripted'), dataFolder(count)],
    status: [at('scripted')],
    worklist: [at('scripted')],
    agreement: [at('scripted')],
    verify: [at('scripted')],
    backup: [at('scripted'), at('backup')],
  });
  await station.call('createProject', undefined, [at('shared')]);
  await station.call('importImages', undefined, [dataFolder(1)]);
  const [imageId] = station.project.cases.ids('all');
  const merging = timeCommands({ merge: [at('shared'), at('batch')] });
  const waits: number[] = [];
  do waits.push(1000 * (await secondsFor(() => station.call('sign', { imageId, reading }))));
  while (!(await Promise.race([merging, setTimeout(200)])));
  return {
    ...timings,
    ...(await merging),
    signBesideMerge: { ms: median(waits), worstMs: Math.max(...waits) },
  };
}

async function readersCalls(station: Workstation, count: number): Promise<Timings> {
  const folder = join(root, `listed-${count}`);
  await station.call('createProject', undefined, [folder]);
  await station.call('importImages', undefined, [join(dataFolder(4), 'images')]);
  padProject(folder, count);
  const ids = (await station.call('worklist', {})).rows.map(({ id }) => id);
  const draft = { ...reading, band: null, unpinnedX: reading.outline.x };
  const calls = await timeEach(
    {
      open: () => station.call('openProject', undefined, [folder]),
      firstPage: () => station.call('worklist', { filter: 'todo' }),
      lastPage: () => station.call('worklist', { filter: 'todo', offset: count - 150 }),
      search: () => station.call('worklist', { search: 'copy 12' }),
      counts: () => station.call('worklistCounts'),
      case: (turn) => station.call('case', { imageId: ids[turn] }),
      saveDraft: (turn) => station.call('saveDraft', { imageId: ids[turn], draft }),
      sign: (turn) => station.call('sign', { imageId: ids[turn], reading }),
    },
    11,
  );
  const rare = await timeEach({
    setProtocol: () => station.call('setProtocol', { readsPerImage: 2 }),
    purge: () => station.call('purgePatient', { imageId: ids[0], reason: 'wrong-import' }),
  });
  return { ...calls, ...rare, ...(await timeCommands({ status: [folder] })) };
}

/** Each figure as a pair. A job that grows with the project should have a ratio of 10 at most, and a call far less. */
async function atBothSizes(
  time: (station: Workstation, count: number) => Promise<Timings>,
  count: number,
): Promise<object> {
  const station = new Workstation();
  try {
    const [small, large] = [await time(station, count), await time(station, 10 * count)];
    const rows = Object.entries(small).map(([name, timing]) => {
      const pairs = Object.keys(timing).map((key) => [key, [timing[key], large[name][key]]]);
      return [name, { ...Object.fromEntries(pairs), ratio: large[name].ms / timing.ms }];
    });
    return { images: [count, 10 * count], ...Object.fromEntries(rows) };
  } finally {
    await station.close();
  }
}

try {
  printFigures({
    jobs: await atBothSizes(wholeProjectJobs, Number(usual.labelled)),
    commands: await atBothSizes(commandLineJobs, Number(usual.labelled)),
    calls: await atBothSizes(readersCalls, Number(usual.listed)),
  });
} finally {
  rmSync(root, { recursive: true });
}
