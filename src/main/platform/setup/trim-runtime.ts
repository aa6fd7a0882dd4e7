import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { remove } from './staging.ts';

const BUILD_FOLDERS = [
  'include',
  'share',
  'sbin',
  'etc',
  'conda-meta',
  'lib/node_modules',
  'lib/cmake',
  'lib/pkgconfig',
];
const NEEDED_PROGRAMS = ['node', 'ptxas', 'nvlink'];
/** Static libraries, source maps, TypeScript, tests, and tfjs's builds for browsers. */
const UNUSED_FILE = /\.(a|map|ts)$|_test\.js$|\/tf[\w-]*(\.(es2017|fesm|min))+\.js$/;

/** conda keeps a package's licences in its own cache, and names the place in conda-meta. */
async function copyLicences(folder: string): Promise<void> {
  await rename(join(folder, 'share/licenses'), join(folder, 'licences')); // The compiler's libraries keep theirs here.
  const records = join(folder, 'conda-meta');
  for (const file of (await readdir(records)).filter((name) => name.endsWith('.json'))) {
    const record = JSON.parse(await readFile(join(records, file), 'utf8')) as Record<string, string>;
    const licences = join(record.extracted_package_dir, 'info/licenses');
    const target = join(folder, 'licences', `${record.name}-${record.version}`);
    if (existsSync(licences)) await cp(licences, target, { recursive: true });
  }
}

/** Removes what only served to build a TensorFlow runtime. */
export async function trimRuntime(folder: string): Promise<void> {
  await copyLicences(folder);
  for (const name of BUILD_FOLDERS) await remove(join(folder, name));
  for (const name of await readdir(join(folder, 'bin'))) {
    if (!NEEDED_PROGRAMS.includes(name)) await remove(join(folder, 'bin', name));
  }
  const files = await readdir(folder, { recursive: true });
  await Promise.all(files.filter((file) => UNUSED_FILE.test(file)).map((file) => remove(join(folder, file))));
}
