import { globSync, readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const PREAMBLE = `# Third-party notices

Pecline includes the software below. A package listed without a text ships none, and is under the standard
text of the licence named. Other terms are kept beside what they cover:

| Part | Terms |
| --- | --- |
| Electron and Chromium | \`LICENSE.electron.txt\` and \`LICENSES.chromium.html\` |
| Node, TensorFlow and their libraries (Linux) | \`licences/\` and \`node_modules/\` in \`resources/app/runtimes/tensorflow-*\` |
| The starter model and its training data | \`resources/docs/model-card.md\` |
`;

/** A package's licence files, or else what its README says from its licence heading on. */
function termsIn(folder: string): string {
  const textsOf = (pattern: RegExp): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && pattern.test(entry.name))
      .map(({ name }) => readFileSync(join(folder, name), 'utf8'));
  const files = textsOf(/^(licen[cs]e|notice|copying)/i);
  return files.join('\n\n') || (textsOf(/^readme/i)[0]?.match(/^#+ Licen[cs][^]*/im)?.[0] ?? '');
}

/** The installer's copies have lost their Markdown, so the terms are read from the checkout. */
function packageNotices(app: string): string[] {
  const manifests = (cwd: string): string[] => globSync('**/node_modules/{*,@*/*}/package.json', { cwd });
  const read = (path: string): Record<string, string> =>
    JSON.parse(readFileSync(path, 'utf8')) as Record<string, string>;
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8')) as {
    packages: Record<string, { version: string; license?: string }>;
  };
  const shipped = manifests(app).map((path) => read(join(app, path)));
  const notices = shipped.map(({ name, version }) => {
    const folder = Object.keys(packages).find(
      (path) => path.endsWith(`node_modules/${name}`) && packages[path].version === version,
    );
    if (!folder) throw new Error(`${name} ${version} is in the installer but not in package-lock.json.`);
    return `## ${name} - ${version} (${packages[folder].license ?? 'see below'})\n\n${termsIn(folder)}`;
  });
  return [...new Set(notices)].sort();
}

export async function writeNotices(app: string, file: string): Promise<void> {
  const bundled = globSync('out/*/licences.md').map((path) => readFileSync(path, 'utf8'));
  await writeFile(file, [PREAMBLE, ...packageNotices(app), ...bundled].join('\n\n'));
}
