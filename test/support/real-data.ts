import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const root = process.env.PECLINE_DATA ?? resolve(import.meta.dirname, '../../../shared/data');

/** Public mammograms are not part of the project; tests that need them skip without them. */
export const hasRealData = existsSync(root);
if (!hasRealData) console.warn('Skipping the tests on real data: set PECLINE_DATA to its folder.');

export const realData = (...parts: string[]) => resolve(root, ...parts);
