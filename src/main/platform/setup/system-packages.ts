import { messageOf } from '#shared/user-error.ts';
import { findProgram, runProgram } from './run-program.ts';
import { step } from './step.ts';

/** From a library or program to the Debian or Ubuntu package that holds it, in apt's notation. */
export type SystemNeeds = Record<string, string>;

export const COMPILER_NEEDS: SystemNeeds = { 'g++': 'g++' };
export const WINDOW_NEEDS: SystemNeeds = {
  'libgtk-3.so.0': 'libgtk-3-0t64 | libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libasound.so.2': 'libasound2t64 | libasound2',
  'libgbm.so.1': 'libgbm1',
};

export async function missingPackages(needs: SystemNeeds): Promise<string[]> {
  const ldconfig = process.platform === 'linux' && findProgram('ldconfig');
  if (!ldconfig) return [];
  const libraries = await runProgram(ldconfig, ['-p']);
  const isPresent = (file: string): boolean => libraries.includes(`\t${file} `) || !!findProgram(file);
  return Object.keys(needs).flatMap((file) => (isPresent(file) ? [] : [needs[file]]));
}

/**
 * Installs what is missing when run as root under apt, as in a container, and otherwise names it.
 * Resolves to whether everything is there.
 */
export async function ensureSystemPackages(needs: SystemNeeds): Promise<boolean> {
  const missing = (await missingPackages(needs)).join(', ');
  if (!missing) return true;
  if (process.getuid?.() === 0 && findProgram('apt-get')) {
    try {
      await step(`System packages (${missing})`, async () => {
        const env = { DEBIAN_FRONTEND: 'noninteractive' };
        await runProgram('apt-get', ['update']);
        await runProgram('apt-get', ['satisfy', '--yes', '--no-install-recommends', missing], { env });
      });
      return true;
    } catch (error) {
      console.error(messageOf(error));
    }
  }
  console.error(`System packages are missing. On Debian or Ubuntu: sudo apt-get satisfy '${missing}'`);
  return false;
}
