import { posix } from 'node:path';
import type { ImageFacts } from '#shared/contract/image.ts';
import { UserError } from '#shared/user-error.ts';
import { stemOf } from '../file-format.ts';
import { MAX_FOLDER_DEPTH } from '../limits.ts';
import { sideNamed, viewNamed } from '../view-names.ts';

export interface ManifestRow {
  patient: string | null;
  laterality: 'L' | 'R' | null;
  view: string | null;
  mmPerPixel: number | null;
}

/** Gives the row for a path below the manifest's folder. Throws for a row that cannot be trusted. */
export type Manifest = (path: string) => ManifestRow | undefined;

interface Line {
  number: number;
  cells: Record<string, string | undefined>;
}

const UNKNOWN = /^(|-|\?|na|n\/a|#n\/a|nan|null|none|unknown)$/i;
const MAX_MM_PER_PIXEL = 10;

/** A name as it compares: spreadsheets and file systems differ in slashes, letter case and accents' encoding. */
export function comparable(name: string): string {
  return name.normalize().toLowerCase().replaceAll('\\', '/');
}

function millimetres(text: string): number | null {
  const value = Number(text.replace(/\s*mm$/i, '').replace(',', '.'));
  return value > 0 && value <= MAX_MM_PER_PIXEL ? value : null;
}

function rowOf({ number, cells }: Line): ManifestRow {
  function cell<T>(column: string, read: (text: string) => T | null, expected: string): T | null {
    const text = (cells[column] ?? '')
      .normalize('NFKC')
      .replaceAll(/\p{Cc}+/gu, ' ')
      .trim();
    if (UNKNOWN.test(text)) return null;
    const value = read(text);
    if (value !== null) return value;
    throw new UserError(`Row ${number} of manifest.csv has ${column} "${text}"; it should be ${expected}.`);
  }
  return {
    patient: cell('patient', (text) => text, 'an id'),
    laterality: cell('laterality', sideNamed, 'L or R'),
    view: cell('view', viewNamed, 'a view such as MLO or CC'),
    mmPerPixel: cell('mm_per_px', millimetres, 'a number of millimetres such as 0.07'),
  };
}

async function linesOf(bytes: Buffer): Promise<Line[]> {
  const [{ detect }, { default: Papa }] = await Promise.all([import('chardet'), import('papaparse')]);
  const text = new TextDecoder(detect(bytes) ?? undefined).decode(bytes);
  // A title, or Excel's `sep=` line, may stand above the header.
  const start = text.search(/^(?:.*[,;\t|])?[ "']*file[ "']*(?:[,;\t|]|$)/im);
  if (start < 0) throw new UserError('It has no column named "file".');
  const delimiter = /^.*?([,;\t|])/.exec(text.slice(start))?.[1] ?? ',';
  const { data, errors } = Papa.parse<string[]>(text.slice(start).replaceAll(/\r\n?/g, '\n'), { delimiter });
  const headerNumber = text.slice(0, start).split(/\r\n?|\n/).length;
  if (errors.length > 0)
    throw new UserError(`Row ${headerNumber + (errors[0].row ?? 0)} has a stray quotation mark.`);

  const [header, ...rows] = data.map((cells) => cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1')));
  const columns = header.map((name) => name.toLowerCase().replaceAll(/[\s-]+/g, '_'));
  return rows.map((cells, i) => {
    const number = headerNumber + 1 + i;
    if (cells.slice(columns.length).some(Boolean))
      throw new UserError(`Row ${number} has more cells than the header.`);
    return { number, cells: Object.fromEntries(columns.map((column, j) => [column, cells[j]])) };
  });
}

function indexBy(lines: Line[], keysOf: (path: string) => string[]): Map<string, Line[]> {
  const index = new Map<string, Line[]>();
  for (const line of lines) {
    for (const key of keysOf(belowImages(line.cells.file ?? ''))) {
      if (!index.get(key)?.push(line)) index.set(key, [line]);
    }
  }
  return index;
}

function belowImages(path: string): string {
  return posix.normalize(comparable(path)).replace(/^images\//, '');
}

/** `a/b/c`, `b/c` and `c`. */
function tailsOf(path: string): string[] {
  const parts = path.split('/').slice(-MAX_FOLDER_DEPTH);
  return parts.map((_, i) => parts.slice(i).join('/'));
}

/** A row may name its file by its path, by a longer path from another machine, or by its name; with any extension. */
export async function parseManifest(bytes: Buffer): Promise<Manifest> {
  const lines = await linesOf(bytes);
  const byPath = indexBy(lines, (path) => [path]);
  const byTail = indexBy(lines, (path) => tailsOf(stemOf(path)));
  const byName = indexBy(lines, (path) => (path.includes('/') ? [] : [stemOf(path)]));
  return (path) => {
    const file = belowImages(path);
    const matches =
      byPath.get(file) ?? byTail.get(stemOf(file)) ?? byName.get(stemOf(posix.basename(file))) ?? [];
    const rows = matches.map(rowOf);
    const other = rows.findIndex((row) => JSON.stringify(row) !== JSON.stringify(rows[0]));
    if (other < 0) return rows[0];
    const numbers = `${matches[0].number} and ${matches[other].number}`;
    throw new UserError(`Rows ${numbers} of manifest.csv both match this file, and they disagree.`);
  };
}

/** The manifest fills in what the file itself does not say. */
export function withManifestRow(facts: ImageFacts, row: ManifestRow | undefined): ImageFacts {
  if (!row) return facts;
  const { mmPerPixel: mm } = row;
  return {
    ...facts,
    patientId: facts.patientId ?? row.patient,
    laterality: facts.laterality ?? row.laterality,
    view: facts.view ?? row.view,
    spacing: facts.spacing ?? (mm ? { x: mm, y: mm, source: 'manifest', contradicted: false } : null),
  };
}
