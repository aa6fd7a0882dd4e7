import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFileBytes } from '#exchange/dicom/part10.ts';
import { derivedUid } from '#exchange/dicom/uids.ts';
import { phantomDataSet } from '#imaging/phantom/data-set.ts';
import { exposures, type Phantom, phantomOf } from '#imaging/phantom/phantom.ts';

export interface WrittenPhantom extends Omit<Phantom, 'values'> {
  path: string;
}

/** Writes the first `count` of a fixed series of synthetic mammograms as DICOM files. */
export async function writePhantoms(
  folder: string,
  count: number,
  onProgress?: (done: number, total: number) => void,
): Promise<WrittenPhantom[]> {
  await mkdir(folder, { recursive: true });
  const written: WrittenPhantom[] = [];
  const series = exposures();
  while (written.length < count) {
    const phantom = phantomOf(series.next().value);
    const { values: _, ...truth } = phantom;
    const path = join(folder, `${truth.patientId}-${truth.laterality}${truth.view}.dcm`);
    await writeFile(
      path,
      writeFileBytes(phantomDataSet(phantom, (...parts) => derivedUid('phantom', ...parts))),
    );
    written.push({ ...truth, path });
    onProgress?.(written.length, count);
  }
  return written;
}
