import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import Papa from 'papaparse';
import { type DataSet, writeFileBytes } from '#exchange/dicom/part10.ts';
import { derivedUid } from '#exchange/dicom/uids.ts';
import { phantomDataSet } from '#imaging/phantom/data-set.ts';
import { phantomOf } from '#imaging/phantom/phantom.ts';
import { readImage } from '#imaging/read-image.ts';
import type { CallArgs } from '#shared/contract/calls.ts';
import type { Outline } from '#shared/contract/outline.ts';
import { importInto, listed, put, stationOn } from '#test/project/fixtures.ts';
import { scratch } from '#test/support/scratch.ts';
import type { Workstation } from '#workstation/workstation.ts';

export const phantom = phantomOf({ patientId: 'P-1', laterality: 'L', view: 'MLO' });
export const TRUTH = phantom.outline!;

/** The one phantom under new UIDs. */
export function mammogram(number: number, fields: DataSet = {}, values = phantom.values) {
  const uidOf = (kind: string) => derivedUid(kind, kind === 'study' ? '' : String(number));
  return writeFileBytes({
    SpecificCharacterSet: 'ISO_IR 192',
    ...phantomDataSet({ ...phantom, values }, uidOf),
    ...fields,
  });
}

/** A project with these files, and their ids in order of name. */
export async function projectWith(
  files: Record<string, Uint8Array>,
  options: Parameters<typeof stationOn>[1] = {},
) {
  const [sources, folder] = [scratch(), join(scratch(), 'project')];
  for (const [name, bytes] of Object.entries(files)) put(join(sources, name), bytes);
  const station = await stationOn(folder, options);
  await importInto(station, sources);
  return { station, folder, sources, ids: (await listed(station)).map(({ id }) => id) };
}

export const shifted = (pixels: number): Outline => ({ ...TRUTH, x: TRUTH.x.map((x) => x + pixels) });

/** Stores a proposal as the engine would, with a band of 4 pixels to either side. */
export function propose(station: Workstation, imageId: string, modelId = 'model-1') {
  station.project.predictions.save(imageId, {
    ...TRUTH,
    bandNear: shifted(-4).x,
    bandFar: shifted(4).x,
    status: 'segmented',
    viewInferred: false,
    alternatives: [],
    evidence: null,
    nipple: { x: 600, y: 700 },
    doubt: 1.5,
    reviewReasons: ['wide-band'],
    needsReview: true,
    modelId,
  });
}

export function filesIn(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return entries.map((entry) => relative(folder, join(entry.parentPath, entry.name))).sort();
}

export async function exported(station: Workstation, options: CallArgs<'exportResults'>) {
  const out = join(scratch(), 'out');
  const report = await station.call('exportResults', options, [out]);
  const read = (name: string) => readFileSync(join(out, name));
  return {
    out,
    report,
    read,
    files: filesIn(out),
    levels: async (name: string) => (await readImage(read(name))).image.levels,
    rows: (name: string) =>
      Papa.parse<Record<string, string>>(read(name).toString(), { header: true, skipEmptyLines: true }).data,
  };
}

export function dice(a: ArrayLike<number>, b: ArrayLike<number>) {
  let [both, total] = [0, 0];
  for (let i = 0; i < a.length; i++) {
    both += Number(a[i] > 0 && b[i] > 0);
    total += Number(a[i] > 0) + Number(b[i] > 0);
  }
  return (2 * both) / total;
}
