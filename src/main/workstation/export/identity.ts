import type { Row } from '#exchange/data-set/csv.ts';
import { FileNames } from '#exchange/data-set/file-names.ts';
import { pseudonymOf } from '#exchange/data-set/pseudonym.ts';
import { stemOf } from '#imaging/file-format.ts';
import type { ImageLabels } from '#project/labels.ts';
import { patientKeyOf, splitOf } from '#project/patients.ts';
import type { Project } from '#project/project.ts';

/** An image, under the names that it has outside the project. */
export interface Subject {
  labels: ImageLabels;
  stem: string;
  /** All that a data set says about the image. Nothing of its header leaves unless it is listed here. */
  fields: Row & { patient: string };
}

export function fieldNames(identified: boolean): string[] {
  return ['patient', 'laterality', 'view', 'mm_per_px', 'split', ...(identified ? ['pseudonym'] : [])];
}

export function subjectsIn(project: Project, identified: boolean): (labels: ImageLabels) => Subject {
  const { secret } = project.settings;
  const names = new FileNames();
  return (labels) => {
    const { id, name, facts } = labels.image;
    const patient = patientPseudonym(secret, labels);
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

/** The first that falls in the patient's own split, so that importing a data set never trains on a test patient. */
function patientPseudonym(secret: string, { image, split }: ImageLabels): string {
  for (let attempt = 0; ; attempt++) {
    const patientId = pseudonymOf(secret, `patient ${image.patientKey} ${attempt}`);
    const key = patientKeyOf(image.id, { ...image.facts, patientId, patientIdIssuer: null });
    if (splitOf(key) === split) return patientId;
  }
}

/** What each reader is called, by id. */
export function readerNames(project: Project, identified: boolean): Map<string, string> {
  const { secret } = project.settings;
  const pseudonym = (id: string): string => `reader-${pseudonymOf(secret, `reader ${id}`).slice(0, 6)}`;
  return new Map(project.readers.all().map(({ id, name }) => [id, identified ? name : pseudonym(id)]));
}

/** As a reader or a tag gave it. An inferred view is left out, or it would come back as a known one. */
function viewOf(project: Project, { image }: ImageLabels): string | null {
  const { readerSaysMlo } = project.cases.get(image.id);
  if (readerSaysMlo === null) return image.facts.view;
  return readerSaysMlo ? 'MLO' : null;
}
