import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { DATA_SET_FORMATS } from '#shared/contract/export.ts';
import {
  addReaders,
  dataFolder,
  importInto,
  mask,
  newProject,
  put,
  reading,
  signAs,
} from '#test/project/fixtures.ts';
import { scratch } from '#test/support/scratch.ts';
import { exported, mammogram, phantom, projectWith, propose, TRUTH } from './site.ts';

const PLANTED = {
  PatientName: 'Zebedee^Quintina',
  PatientID: 'MRN90210773',
  IssuerOfPatientID: 'SAINTELSEWHERE',
  PatientBirthDate: '19610407',
  StudyDate: '20190823',
  AccessionNumber: 'ACC5550123',
  InstitutionName: 'Larkspur Clinic',
  ReferringPhysicianName: 'Okonkwo^Hal',
  Manufacturer: 'Unit of Ward 9',
  ViewPosition: 'QUINTINA',
  SOPInstanceUID: '1.2.826.77.88.99',
};
const signed = reading(0, { outline: TRUTH, note: 'Rang Mrs Zebedee on 5550123' });
const { width, height } = phantom.size;

/** Bright strokes, as of lettering, in the air of the top corner away from the chest wall. */
const isText = (at: number) => at % width > width - 180 && at % 8 < 4 && at / width > 20 && at / width < 60;
const lettered = phantom.values.map((value, at) => (isText(at) ? 4095 : value));

async function plantedProject() {
  const site = await projectWith({
    'Zebedee 2019-08-23/Quintina_MRN90210773.dcm': mammogram(1, PLANTED, lettered),
    'Zebedee 2019-08-23/Quintina_right.dcm': mammogram(
      2,
      { ...PLANTED, SOPInstanceUID: '1.2.826.77.88.100' },
      lettered,
    ),
  });
  const readers = await addReaders(site.station, ['Marchbanks', 'lead'], ['Thistlewood', 'lead']);
  await site.station.call('requestReads', { imageId: site.ids[0], reads: 2 });
  for (const reader of readers) await signAs(site.station, reader, site.ids[0], signed);
  propose(site.station, site.ids[1]);
  return site;
}

function chunksOf(png: Buffer) {
  const names = new Set<string>();
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at))
    names.add(png.toString('latin1', at + 4, at + 8));
  return [...names];
}

test('no planted identifier is in the files or names of any data set', async () => {
  const { station, sources, folder, ids } = await plantedProject();
  const today = new Date().toISOString().slice(0, 10);
  const secrets = [
    ...Object.values(PLANTED).flatMap((value) => value.split('^')),
    '2019-08-23',
    '5550123',
    'Marchbanks',
    'Thistlewood',
    today,
    basename(sources),
    folder,
    ...ids.map((id) => id.slice(0, 8)),
  ];
  const leaksIn = ({ files, read }: Awaited<ReturnType<typeof exported>>) => {
    const everything = files
      .map((name) => name + read(name).toString('latin1'))
      .join()
      .toLowerCase();
    return secrets.filter((secret) => everything.includes(secret.toLowerCase()));
  };
  for (const format of DATA_SET_FORMATS) {
    const safe = await exported(station, { format, predictions: true });
    expect(safe.report.images).toBe(2);
    expect(leaksIn(safe), format).toEqual([]);
    // A compressed text chunk would hide from the search.
    for (const name of safe.files.filter((each) => each.endsWith('.png')))
      expect(chunksOf(safe.read(name))).toEqual(['IHDR', 'IDAT', 'IEND']);
    expect(leaksIn(await exported(station, { format, identified: true }))).toContain('MRN90210773');
  }
});

test('burned-in text is blanked in every kind of picture, and the breast is not', async () => {
  const { station } = await plantedProject();
  for (const format of ['masks', 'coco', 'muscle-removed'] as const) {
    const imagesOf = async (identified: boolean) => {
      const { files, levels } = await exported(station, { format, identified, predictions: true });
      return Promise.all(files.filter((name) => name.startsWith('images')).map(levels));
    };
    const [[whole], blanked] = [await imagesOf(true), await imagesOf(false)];
    expect(whole.some((level, at) => isText(at) && level > 200)).toBe(true);
    expect(blanked).toHaveLength(2);
    for (const image of blanked) {
      expect(image.some((level, at) => isText(at) && level > 0)).toBe(false);
      // The phantom has lettering of its own on the right, and a sliver of abdomen below.
      const isTissue = (at: number) =>
        phantom.values[at] > 400 && at % width < 0.55 * width && at / width < 0.7 * height;
      expect(image.filter((level, at) => isTissue(at) && level !== whole[at]).length).toBeLessThan(10);
    }
  }
});

test('a picture with no breast in it lets no text through', async () => {
  const textAlone = new Uint16Array(width * height).map((_, at) => (isText(at) ? 4095 : 0));
  const { station, ids } = await projectWith({ 'a.dcm': mammogram(1, {}, textAlone) });
  await station.call('sign', { imageId: ids[0], reading: signed });
  const { files, levels, report } = await exported(station, { format: 'masks' });
  expect(report.warnings).toMatchObject([{ path: 'a.dcm' }]);
  expect(new Set(await levels(files[0]))).toEqual(new Set([0]));
});

test("pseudonyms last as a project grows, join a patient's images, and differ between projects", async () => {
  const [{ station }, other] = [await plantedProject(), await plantedProject()];
  const rowsOf = async (from: typeof station) =>
    (await exported(from, { format: 'csv', predictions: true })).rows('measures.csv');
  const before = await rowsOf(station);
  await importInto(station, put(`${scratch()}/0.dcm`, mammogram(3)));
  expect(await rowsOf(station)).toEqual(before);
  expect(new Set(before.map(({ patient }) => patient)).size).toBe(1);
  expect(new Set(before.map(({ file }) => file)).size).toBe(2);
  expect((await rowsOf(other.station))[0].patient).not.toBe(before[0].patient);
});

test('every patient of an exported data set keeps their split when it is imported elsewhere', async () => {
  const data = dataFolder(16, { '': 40 });
  for (let i = 0; i < 16; i++) put(join(data, 'images', `case-${i}.pgm`), mask(70 + i));
  const { station } = await newProject();
  await importInto(station, data);
  const { out, rows } = await exported(station, { format: 'masks' });
  const before = new Map(rows('manifest.csv').map(({ patient, split }) => [patient, split]));
  const { station: elsewhere } = await newProject();
  await importInto(elsewhere, out);
  const after = [...elsewhere.project.labels.signedImages()];
  expect(new Set(before.values()).size).toBeGreaterThan(1);
  expect(new Map(after.map(({ image, split }) => [image.facts.patientId, split]))).toEqual(before);
});
