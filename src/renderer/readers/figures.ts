export const fixed = (value: number | null, digits: number, unit = ''): string =>
  value === null ? '–' : value.toFixed(digits) + unit;

export const percent = (part: number, whole: number): string =>
  fixed(whole > 0 ? (100 * part) / whole : null, 0, '%');
