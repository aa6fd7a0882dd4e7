import type { OutputFolder } from '#exchange/data-set/output-folder.ts';
import type { Sources } from './dicom-object.ts';
import type { Subject } from './identity.ts';

export interface ExportJob extends Sources {
  out: OutputFolder;
  identified: boolean;
  /** Tells of an image that was exported, but needs a look. */
  warn: (subject: Subject, cause: string) => void;
}

/** One format. `add` is called for several images at a time. */
export interface Writer {
  add(subject: Subject): Promise<void>;
  finish?(): Promise<void>;
}

export const UNSIGNED = 'unsigned prediction';

/** By name, so that the order of import, which may follow dates or surnames, does not show. */
export function byFile<Item extends { file: string }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => Number(a.file > b.file) - Number(a.file < b.file));
}
