import type { ImageRecord } from '#shared/contract/case.ts';
import { UserError } from '#shared/user-error.ts';
import type { Workstation } from '../workstation.ts';

/** The images that `text` names exactly: by their id, their file's name or their patient's id. */
function imagesNamed({ project, reader }: Workstation, text: string): ImageRecord[] {
  if (project.images.has(text)) return [project.images.get(text)];
  const query = { filter: 'all', search: text, sort: 'imported', offset: 0 } as const;
  return project.worklist
    .page(reader.id, query)
    .ids.map((id) => project.images.get(id))
    .filter(({ name, facts }) => [name, facts.patientId].includes(text));
}

function theOnly(images: ImageRecord[], text: string, kind: string): string {
  if (images.length === 0) throw new UserError(`No patient id or file name is "${text}".`);
  if (images.length === 1) return images[0].id;
  const choices = images.map(({ id, name, facts }) => `\n  ${id}  ${name}  ${facts.patientIdIssuer ?? ''}`);
  throw new UserError(`"${text}" matches several ${kind}. Name one by an image’s id:${choices.join('')}`);
}

export function findImage(station: Workstation, text: string): string {
  return theOnly(imagesNamed(station, text), text, 'images');
}

/** The id of one of their images. */
export function findPatient(station: Workstation, text: string): string {
  const patients = new Map(imagesNamed(station, text).map((image) => [image.patientKey, image]));
  return theOnly([...patients.values()], text, 'patients');
}
