import type { Row } from '#exchange/data-set/csv.ts';
import { FileNames } from '#exchange/data-set/file-names.ts';
import type { OutputFolder } from '#exchange/data-set/output-folder.ts';
import { pseudonymOf } from '#exchange/data-set/pseudonym.ts';
import { stemOf } from '#imaging/file-format.ts';
import type { ImageLabels } from '#project/labels.ts';
import type { Project } from '#project/project.ts';
import type { Sources } from './dicom-object.ts';

export interface ExportJob extends Sources {
  out: OutputFolder;
  identified: boolean;
}

/** An image, under the names that it has outside the project. */
export interface Subject {
  labels: ImageLabels;
  stem: string;
  /** All that a data set says about the image. Nothing of its header leaves unless it is listed here. */
  fields: Row & { patient: string };
}

/** One format. `add` is called for several images at a time. */
export interface Writer {
  add(subject: Subject): Promise<void>;
  finish?(): Promise<void>;
}

export const UNSIGNED = 'unsigned prediction';
export const UNSIGNED_FOLDER = 'unsigned-predictions';

export function fieldNames(identified: boolean): string[] {
  return ['patient', 'laterality', 'view', 'mm_per_px', 'split', ...(identified ? ['pseudonym'] : [])];
}

export function subjectsIn(project: Project, identified: boolean): (labels: ImageLabels) => Subject {
  const { secret } = project.settings;
  const names = new FileNames();
  return (labels) => {
    const { id, name, patientKey, facts } = labels.image;
    const patient = pseudonymOf(secret, `patient ${patientKey}`);
    const pseudonym = `${patient}-${pseudonymOf(secret, `image ${id}`).slice(0, 8)}`;
    const { spacing } = facts;
    const fields = {
      patient: (identified && facts.patientId) || patient,
      laterality: facts.laterality,
      view: viewOf(project, labels),
      mm_per_px: spacing && spacing.x === spacing.y ? spacing.x : null,
      split: labels.split,
      ...(identified && { pseudonym }),
    };
    return { labels, stem: names.take(identified ? stemOf(name) : pseudonym), fields };
  };
}

/** As a reader or a tag gave it. An inferred view is left out, or it would come back as a known one. */
function viewOf(project: Project, { image }: ImageLabels): string | null {
  const { readerSaysMlo } = project.cases.get(image.id);
  if (readerSaysMlo === null) return image.facts.view;
  return readerSaysMlo ? 'MLO' : null;
}

/** By name, so that the order of import, which may follow dates or surnames, does not show. */
export function byFile<Item extends { file: string }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => Number(a.file > b.file) - Number(a.file < b.file));
}
