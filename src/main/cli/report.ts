import { stripVTControlCharacters } from 'node:util';
import { SingleBar } from 'cli-progress';

export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

function printLine(text: string): void {
  const clearBar = process.stderr.isTTY ? '\r\u001b[K' : '';
  console.error(clearBar + stripVTControlCharacters(text));
}

/** Names a file that could not be done. The command goes on, and exits with 1. */
export function reportFailure(path: string, cause: string): void {
  printLine(`${path}: ${cause}`);
  process.exitCode = EXIT_FAILED;
}

/** Says something of a file that is no failure. */
export function reportNote(path: string, note: string): void {
  printLine(`${path}: ${note}`);
}

export type ShowProgress = (done: number, total: number, note?: string) => void;

/** Runs a job under a progress bar on stderr; away from a terminal it prints a line now and then. */
export async function withProgress<T>(label: string, job: (show: ShowProgress) => Promise<T>): Promise<T> {
  const bar = new SingleBar({
    format: `${label} {bar} {value}/{total} {note}`,
    barsize: 28,
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  try {
    return await job((done, total, note = '') => {
      if (!bar.isActive) bar.start(total, done, { note });
      bar.setTotal(total);
      bar.update(done, { note });
    });
  } finally {
    bar.stop();
  }
}
