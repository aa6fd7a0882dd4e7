import type { CaseRow } from '#project/cases.ts';
import type { Project } from '#project/project.ts';
import type { Case } from '#shared/contract/case.ts';
import type { Protocol, Reader } from '#shared/contract/reader.ts';
import { UserError } from '#shared/user-error.ts';

export const needsReads = ({ reads, readsNeeded }: CaseRow): boolean => reads < readsNeeded;

/** The one rule of blind reading: until an image has all its reads, whoever has not signed it could be the next reader. */
export function hiddenFrom(reader: Reader, row: CaseRow, { blind, hideModel }: Protocol): Case['hidden'] {
  const isBlind = needsReads(row) && !row.signers.includes(reader.id);
  return { others: isBlind && blind, model: isBlind && hideModel };
}

export function hiddenIn(project: Project, imageId: string, reader: Reader): Case['hidden'] {
  return hiddenFrom(reader, project.cases.get(imageId), project.settings.protocol);
}

export function checkModelIsShown(project: Project, imageId: string, reader: Reader): void {
  if (hiddenIn(project, imageId, reader).model)
    throw new UserError('The model’s outline is hidden until you sign.');
}
