import { execFile, execFileSync, spawnSync } from 'node:child_process';

const isInstalled = (tool: string) => spawnSync(tool, ['--version']).error === undefined;

export const hasDicomTools = ['dciodvfy', 'dcmodify', 'dsrdump'].every(isInstalled);
if (!hasDicomTools) console.warn('Skipping the DICOM conformance tests: install dcmtk and dicom3tools.');

const python = process.env.PECLINE_PEER_PYTHON;
export const hasPydicom = python !== undefined;
if (!hasPydicom) console.warn('Skipping the checks against pydicom: set PECLINE_PEER_PYTHON.');

/** Runs without blocking, so that a listener in the same process can answer. */
export function runTool(tool: string, args: string[]) {
  return new Promise<{ code: number; output: string }>((done) => {
    execFile(tool, args, { maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      done({ code: error ? Number(error.code ?? -1) : 0, output: stdout + stderr }),
    );
  });
}

/** The object's kind, as dciodvfy knows it, and its errors. */
export async function validate(file: string) {
  const lines = (await runTool('dciodvfy', [file])).output.trim().split('\n');
  return {
    kind: lines.find((line) => /^[A-Za-z]+$/.test(line)),
    errors: lines.filter((line) => /Error|Abort/.test(line)),
  };
}

/** Sets elements by keyword, in place. */
export function setElements(file: string, values: Record<string, string>) {
  const edits = Object.entries(values).flatMap(([keyword, value]) => ['-i', `${keyword}=${value}`]);
  execFileSync('dcmodify', ['--no-backup', '--quiet', ...edits, file]);
}

export function pydicom(script: string, args: string[]) {
  return execFileSync(python!, ['-c', `import sys, json, pydicom\n${script}`, ...args], {
    maxBuffer: 2 ** 28,
  });
}
