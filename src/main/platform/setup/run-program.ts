import { execFile, type ExecFileOptions } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { UserError } from '#shared/user-error.ts';

const LINES_OF_CAUSE = 10;

/** Resolves to what the program printed; rejects with the end of its complaint. */
export function runProgram(program: string, args: string[], options: ExecFileOptions = {}): Promise<string> {
  const env = { ...process.env, ...options.env };
  return new Promise((resolve, reject) => {
    execFile(program, args, { ...options, env, encoding: 'utf8', maxBuffer: 2 ** 28 }, (error, out, err) => {
      if (!error) return resolve(out);
      const cause = (err || out).trim().split('\n').slice(-LINES_OF_CAUSE).join('\n');
      reject(new UserError(`${basename(program)} failed: ${cause || (error.signal ?? error.message)}`));
    });
  });
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Also looks in /usr/sbin, which Debian leaves out of an ordinary user's PATH. */
export function findProgram(name: string): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), '/usr/sbin', '/sbin'];
  return folders.map((folder) => join(folder, file)).find(isExecutable);
}
