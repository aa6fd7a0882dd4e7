import { posix } from 'node:path';
import { stemOf } from '#imaging/file-format.ts';

/** Windows and macOS take names that differ in letter case or in their accents' encoding for one file. */
function asFileSystemSees(stem: string): string {
  return process.platform === 'linux' ? stem : stem.normalize().toLowerCase();
}

/** A distinct stem for each name. Repeats get -2, -3, skipping any that another input has by right. */
export function resultStems(names: string[]): string[] {
  const stems = names.map((name) => (stemOf(posix.basename(name)) ? stemOf(name) : name));
  const byRight = new Set(stems.map(asFileSystemSees));
  const lastNumber = new Map<string, number>();
  return stems.map((stem) => {
    const key = asFileSystemSees(stem);
    let number = (lastNumber.get(key) ?? 0) + 1;
    while (number > 1 && byRight.has(`${key}-${number}`)) number++;
    lastNumber.set(key, number);
    return number === 1 ? stem : `${stem}-${number}`;
  });
}
