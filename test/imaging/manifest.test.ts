import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findSources } from '#imaging/sources/find-sources.ts';
import { folderOf, smallPng, zipOf } from './pictures.ts';

const png = await smallPng();
const clean = 'file,patient,laterality,view,mm_per_px\nimages/Müller.png,007,L,MLO,0.07\nimages/b.png,8,,,\n';
const rows = [
  { patient: '007', laterality: 'L', view: 'MLO', mmPerPixel: 0.07 },
  { patient: '8', laterality: null, view: null, mmPerPixel: null },
];
const filesWith = (manifest: string | Buffer) => ({
  'images/Müller.png': png,
  'images/b.png': png,
  'manifest.csv': manifest,
});

async function read(path: string) {
  const { sources, failures } = await findSources([path]);
  return { rows: sources.map(({ row }) => row), causes: failures.map(({ cause }) => cause) };
}

it.each([
  ['clean', clean],
  ['with a byte order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
  ['in Windows-1252', Buffer.from(clean, 'latin1')],
  ['as UTF-16 with tabs', Buffer.from(`\ufeff${clean.replaceAll(',', '\t')}`, 'utf16le')],
  ['with semicolons and a decimal comma', `sep=;\n${clean.replaceAll(',', ';').replace('0.07', '0,07')}`],
  ['under a title, with empty rows', `Study list,,,,\n,,,,\n${clean},,,,\n\n`],
  ['with every cell quoted', clean.replaceAll(/[^,\n]+/g, '"$&"')],
  [
    'typed loosely',
    ' Patient , FILE ,View,Laterality,mm per px\n007 , müller ,mlo,left,0.07 mm\n8,images\\B.PNG,N/A',
  ],
  ['with the paths of another machine', clean.replaceAll('images/', 'D:\\study\\images\\')],
])('reads a manifest %s', async (_, manifest) => {
  expect(await read(folderOf(filesWith(manifest)))).toEqual({ rows, causes: [] });
});

it('finds it from the images folder, from one file, and in a zip archive', async () => {
  const folder = folderOf({
    ...filesWith(clean),
    'all.zip': await zipOf(filesWith(clean.replace('007', '9'))),
  });
  expect((await read(join(folder, 'images'))).rows).toEqual(rows);
  expect((await read(join(folder, 'images/b.png'))).rows).toEqual([rows[1]]);
  expect((await read(join(folder, 'all.zip'))).rows[0]?.patient).toBe('9');
});

it('does not give a row to another folder’s file of the same name', async () => {
  const files = { 'p1/MLO.png': png, 'p2/MLO.png': png, 'manifest.csv': 'file,patient\np1/MLO.png,1' };
  expect((await read(folderOf(files))).rows.map((row) => row?.patient)).toEqual(['1', undefined]);
});

it.each([
  [clean.replace('0.07', '70'), /Row 2 .* mm_per_px "70"/],
  [clean.replace('MLO', 'oblique?'), /Row 2 .* view "oblique\?"/],
  [`${clean}images/Müller.png,other`, /Rows 2 and 4 .* disagree/],
])('refuses the image whose row cannot be trusted, and reads the others', async (manifest, cause) => {
  expect(await read(folderOf(filesWith(manifest)))).toEqual({
    rows: [rows[1]],
    causes: [expect.stringMatching(cause)],
  });
});

it.each([
  [clean.replace('file', 'name'), /no column named "file"/],
  [clean.replace('0.07', '0,07'), /Row 2 has more cells/],
  [clean.replace('007', '"007'), /quotation mark/],
])('names what is wrong with a manifest that cannot be read', async (manifest, cause) => {
  expect((await read(folderOf(filesWith(manifest)))).causes).toEqual([expect.stringMatching(cause)]);
});
