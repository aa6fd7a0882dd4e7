import { mkdirSync, symlinkSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MAX_FOLDER_DEPTH } from '#imaging/limits.ts';
import { readDataFolder } from '#imaging/sources/data-folder.ts';
import { findSources } from '#imaging/sources/find-sources.ts';
import { describeSource, readSourceBytes } from '#imaging/sources/source.ts';
import { dicomOf } from '#test/support/dicom.ts';
import { writePhantoms } from '#workstation/write-phantoms.ts';
import { folderOf, smallPng, zipOf } from './pictures.ts';

const png = await smallPng();
const dicom = dicomOf([0, 1]);
const report = dicomOf([0, 1], { SOPClassUID: '1.2.840.10008.5.1.4.1.1.88.67' });

async function found(...paths: string[]) {
  const { sources, failures } = await findSources(paths);
  return {
    names: sources.map(({ name }) => name),
    failures: failures.map(({ path, cause }) => `${basename(path)}: ${cause}`),
  };
}

const brought = {
  '1.2.840.5': dicom,
  'A/B/IM0001': dicom,
  'LOUD.PNG': png,
  'claims.dcm': 'but is not',
  'misnamed.txt': png,
  'Mamografía 乳房/née.dcm': dicom,
};
const strays = {
  'notes.txt': 'text',
  'Thumbs.db': '',
  '.DS_Store': '\0\0\0\x01Bud1',
  '._LOUD.PNG': 'a resource fork',
  '__MACOSX/A/x.png': 'a resource fork',
  '.git/x.png': png,
  'A/DOSE0001': report,
  'letter.docx': await zipOf({ 'media/logo.png': png }),
  'LOUD.mask.png': png,
};

describe('a folder', () => {
  it('gives what is or claims to be an image, and skips the rest', async () => {
    const { names, failures } = await found(folderOf({ ...brought, ...strays }));
    expect({ names: names.toSorted(), failures }).toEqual({
      names: Object.keys(brought).sort(),
      failures: [],
    });
  });

  it('may be a disc, given by its DICOMDIR', async () => {
    const disc = folderOf({ 'AUTORUN.INF': '[autorun]' });
    const [{ path }] = await writePhantoms(folderOf({}), 1);
    mkdirSync(join(disc, 'DICOM'));
    execFileSync('dcmconv', [path, join(disc, 'DICOM/IM1')]);
    execFileSync('dcmmkdir', ['-q', 'DICOM/IM1'], { cwd: disc });
    for (const given of [disc, join(disc, 'DICOMDIR')]) {
      expect(await found(given)).toEqual({ names: ['DICOM/IM1'], failures: [] });
    }
  });

  it('has its links followed but not in circles, and its pipes left alone', async () => {
    const folder = folderOf({ 'a.png': png });
    symlinkSync(folder, join(folder, 'again'));
    symlinkSync(folderOf({ 'b.png': png }), join(folder, 'elsewhere'));
    execFileSync('mkfifo', [join(folder, 'pipe.dcm')]);
    expect(await found(folder)).toEqual({ names: ['a.png', 'elsewhere/b.png'], failures: [] });
    expect((await found(join(folder, 'pipe.dcm'))).failures).toEqual([expect.stringContaining('neither')]);
  });

  it('is refused below the limit of nesting', async () => {
    const { names, failures } = await found(
      folderOf({ 'a.png': png, [`${'d/'.repeat(MAX_FOLDER_DEPTH + 1)}b.png`]: png }),
    );
    expect({ names, failures }).toEqual({ names: ['a.png'], failures: [expect.stringContaining('nested')] });
  });

  it('that is missing is named, and the rest go on', async () => {
    const folder = folderOf({ 'notes.txt': 'text' });
    expect(await found(join(folder, 'gone'), join(folder, 'notes.txt'))).toEqual({
      names: ['notes.txt'],
      failures: ['gone: There is no such file or folder.'],
    });
  });
});

describe('a zip archive', () => {
  it.each([true, false])('reads like a folder (compressed: %s)', async (compress) => {
    const folder = folderOf({ 'in/Study.ZIP': await zipOf({ ...brought, ...strays }, compress) });
    const { sources, failures } = await findSources([folder]);
    expect(failures).toEqual([]);
    expect(sources.map(({ name }) => name)).toEqual(Object.keys(brought).map((name) => `in/Study/${name}`));
    expect(describeSource(sources[0])).toBe(join(folder, 'in/Study.ZIP/1.2.840.5'));
    const contents = await Promise.all(sources.map((source) => readSourceBytes(source)));
    expect(contents).toEqual(Object.values(brought).map((content) => Buffer.from(content)));
  });

  const edited = async (edit: (zip: Buffer, directory: number) => void) => {
    const zip = await zipOf({ 'xx/a.png': png });
    edit(zip, zip.indexOf('PK\x01\x02'));
    return zip;
  };

  it.each([
    ['cut short', async () => (await zipOf({ 'a.png': png })).subarray(0, 500), /truncated/],
    ['nested', async () => zipOf({ 'inner.zip': await zipOf({ 'a.png': png }) }), /inside another/],
    ['locked', () => edited((zip, at) => (zip[at + 8] |= 1)), /password/],
    ['a bomb', () => edited((zip, at) => zip.writeUInt32LE(2 ** 31, at + 24)), /limit of 200 times/],
    ['reaching outside itself', () => edited((zip, at) => zip.write('..', at + 46)), /invalid relative path/],
  ])('is refused when it is %s', async (_, write, cause) => {
    expect(await found(folderOf({ 'a.zip': await write() }))).toEqual({
      names: [],
      failures: [expect.stringMatching(cause)],
    });
  });

  it.each([
    ['fails its checksum', (zip: Buffer, at: number) => (zip[at + 16] ^= 1)],
    ['is larger than it says', (zip: Buffer, at: number) => zip.writeUInt32LE(10, at + 24)],
  ])('has an entry refused that %s', async (_, edit) => {
    const { sources } = await findSources([folderOf({ 'a.zip': await edited(edit) })]);
    await expect(readSourceBytes(sources[0])).rejects.toThrow(/corrupt/);
  });
});

describe('a DATA folder', () => {
  const files = {
    'Images/a.1.PNG': png,
    'Images/b': dicom,
    'Images/unlabelled.png': png,
    'masks/A.1.png': png,
    'masks/ann/b.png': png,
    'masks/bo/b.png': png,
    'Manifest.CSV': 'file,patient\nimages/a.1.png,7\nb,8',
  };

  it('pairs each image with its patient and its readers’ masks', async () => {
    const items = await readDataFolder(folderOf(files));
    expect(
      items.map(({ source, patient, masks }) => [source.name, patient, masks.map(({ reader }) => reader)]),
    ).toEqual([
      ['a.1.PNG', '7', [null]],
      ['b', '8', ['ann', 'bo']],
      ['unlabelled.png', null, []],
    ]);
  });

  it('does not have its masks taken for images', async () => {
    expect((await found(folderOf(files))).names).toEqual([
      'Images/a.1.PNG',
      'Images/b',
      'Images/unlabelled.png',
    ]);
  });

  it('is refused where a label could go to the wrong image', async () => {
    await expect(readDataFolder(folderOf({ ...files, 'Images/b.tif': png }))).rejects.toThrow(/share a mask/);
  });

  it('is refused without images', async () => {
    await expect(readDataFolder(folderOf({ 'a.png': png }))).rejects.toThrow(/no images\//);
  });
});
