import Papa from 'papaparse';

export type Row = Record<string, string | number | boolean | null | undefined>;

/** A formula can also begin after a semicolon or a tab, where that is the spreadsheet's separator. */
const FORMULA_START = /(^|[;\t\r\n])([\s"]*[=+\-@])/g;

/** Text that a spreadsheet would run gets an apostrophe before it. Numbers, negative ones too, stay numbers. */
export function csvText(columns: readonly string[], rows: Row[]): string {
  const safe = (cell: Row[string]): Row[string] =>
    typeof cell === 'string' ? cell.replace(FORMULA_START, "$1'$2") : cell;
  const text = `${Papa.unparse([[...columns], ...rows.map((row) => columns.map((column) => safe(row[column])))])}\r\n`;
  // Excel needs the mark to read UTF-8, and some scripts trip on it, so plain ASCII goes without.
  return /^\p{ASCII}*$/u.test(text) ? text : `\uFEFF${text}`;
}
