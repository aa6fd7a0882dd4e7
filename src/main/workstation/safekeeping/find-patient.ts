import { UserError } from '#shared/user-error.ts';
import type { Workstation } from '../workstation.ts';

/** An image of the one patient whom `text` names exactly: by patient id, by file name or by image id. */
export function imageOfPatient({ project, reader }: Workstation, text: string): string {
  if (project.images.has(text)) return text;
  const { ids } = project.worklist.page(reader.id, {
    filter: 'all',
    search: text,
    sort: 'imported',
    offset: 0,
  });
  const matches = ids
    .map((id) => project.images.get(id))
    .filter(({ name, facts }) => [name, facts.patientId].includes(text));
  const patients = [...new Map(matches.map((image) => [image.patientKey, image])).values()];
  if (patients.length === 0) throw new UserError(`No patient id or file name is "${text}".`);
  if (patients.length === 1) return patients[0].id;
  const choices = patients.map(({ id, name, facts }) => `\n  ${id}  ${name}  ${facts.patientIdIssuer ?? ''}`);
  throw new UserError(`"${text}" matches several patients. Name one by an image's id:${choices.join('')}`);
}
