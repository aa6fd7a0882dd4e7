import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const made: string[] = [];
afterAll(() => made.splice(0).forEach((path) => rmSync(path, { recursive: true, force: true })));

/** An empty folder that is removed after the test file. */
export function scratch() {
  made.push(mkdtempSync(join(tmpdir(), 'pecline-')));
  return made.at(-1)!;
}
