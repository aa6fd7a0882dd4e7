import { mayActAs, type Role } from '#shared/contract/reader.ts';
import { useProject } from '../app/session.ts';

export const ROLE_NAMES: Record<Role, string> = {
  annotator: 'Annotator',
  radiologist: 'Radiologist',
  lead: 'Lead',
};

export const ATTRIBUTION_NOTE =
  'Readers say who made each label. They are not passwords: who can open this project is up to the operating system.';

/** Only for greying out controls: main is what refuses. */
export function useIsLead(): boolean {
  return mayActAs(useProject().reader, 'lead');
}
