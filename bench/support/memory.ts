// Reads /proc, so it measures on Linux only.
import { readFileSync } from 'node:fs';
import { sum } from '#shared/statistics.ts';

const SAMPLE_MS = 100;

/** Empty for a process that has just ended. */
function procFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function descendantsOf(pid: string): string[] {
  const children = procFile(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

function residentMegabytes(pid: string): number {
  return Number(/VmRSS:\s+(\d+)/.exec(procFile(`${pid}/status`))?.[1] ?? 0) / 1024;
}

/** The most memory held at one time by all the processes that a job starts. */
export async function peakMegabytesDuring(job: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, sum(descendantsOf(String(process.pid)).map(residentMegabytes)));
  }, SAMPLE_MS);
  await job().finally(() => clearInterval(timer));
  return Math.round(peak);
}
