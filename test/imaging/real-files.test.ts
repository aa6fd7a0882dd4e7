import { readdirSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { parseDicomFile } from '#imaging/dicom/parse.ts';
import { TAG, textOf } from '#imaging/dicom/tags.ts';
import { readImage } from '#imaging/read-image.ts';
import { defaultDisplay, isPadding } from '#shared/greyscale/display.ts';
import { dcmtk } from '#test/support/dicom.ts';
import { hasRealData, realData } from '#test/support/real-data.ts';
import { inspect } from '#workstation/inspect.ts';
import { largestDifference, storedValues } from './pictures.ts';

/** What pydicom reads from each file. */
const expected = (hasRealData ? ['dicom-format', 'dicom-mg'] : []).flatMap((folder) => {
  const table = readFileSync(realData(folder, 'expected.tsv'), 'utf8');
  const { data } = Papa.parse<Record<string, string>>(table, { header: true, skipEmptyLines: true });
  return data.map((row): Record<string, string> => ({ ...row, path: realData(folder, row.file) }));
});
const declined = expected.filter(({ file }) => /^(decline|irregular)\/|dbt_/.test(file));
const read = expected.filter((row) => !declined.includes(row));

describe.skipIf(!hasRealData)('public files', () => {
  it.each(read.filter(({ mean }) => mean))(
    '$file has the size, name and values that pydicom reads',
    async (row) => {
      expect(await inspect(row.path)).toMatchObject({
        width: Number(row.width),
        height: Number(row.height),
        patientName: row.patientName || null,
        stored: { min: Number(row.min), max: Number(row.max), mean: expect.closeTo(Number(row.mean), 3) },
      });
    },
  );

  // Neither pydicom nor dcmtk reads the 7-bit JPEG-LS file.
  it.each(read.filter(({ mean, file }) => !mean && /^grey\/(?!JLSL_08_07)/.test(file)))(
    '$file has the values that dcmtk reads',
    async (row) => {
      const file = readFileSync(row.path);
      const plain = dcmtk('dcmdjpeg', file);
      expect(largestDifference(await storedValues(file), await storedValues(plain))).toBe(0);
    },
  );

  it.each(read.filter(({ mean, file }) => !mean && file.startsWith('charset/')))(
    '$file has no image, but its name is decoded',
    (row) => {
      expect(textOf(parseDicomFile(readFileSync(row.path)).dataSet, TAG.patientName)).toBe(
        row.patientName || null,
      );
    },
  );

  it.each(declined)('$file is refused with its cause', async ({ path }) => {
    await expect(inspect(path)).rejects.toThrow(/colour|frames|not an image|truncated|Photometric/);
  });

  it.each([
    ['fodicom_GH133_ge_RMLO.dcm', '+Wl 1'],
    ['omama_hologic_stereo_spot_L.dcm', '+Wi 1'],
    ['rsna_10038_1350492010_RCC.dcm', '+Wi 1'],
  ])('%s is displayed as dcmtk renders it, padding aside', async (name, option) => {
    const file = readFileSync(realData('dicom-mg', name));
    const { image } = await readImage(file);
    const theirs = dcmtk(`dcmj2pnm ${option}`, file).subarray(-image.levels.length);
    const unpadded = theirs.map((grey, i) => (isPadding(image.greyscale, image.levels[i]) ? 0 : grey));
    expect(largestDifference(defaultDisplay(image).pixels, unpadded)).toBeLessThanOrEqual(1);
  });

  it.each(['mias', 'ddsm/test/images', 'cells/test/images'])(
    'nothing in %s is taken for a negative',
    async (folder) => {
      for (const name of readdirSync(realData(folder))) {
        expect((await readImage(readFileSync(realData(folder, name)))).facts.marks, name).toEqual([]);
      }
    },
  );
});
