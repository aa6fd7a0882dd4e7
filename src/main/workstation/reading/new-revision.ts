import { randomUUID } from 'node:crypto';
import type { Project } from '#project/project.ts';
import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Annotation, Label, Revision } from '#shared/contract/label.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Reader } from '#shared/contract/reader.ts';
import { UserError } from '#shared/user-error.ts';

export type Signing = Omit<Revision, 'id' | 'readerId' | 'signedAt' | 'origin'> &
  Partial<Pick<Revision, 'origin'>>;

export const UNMARKED: Omit<Annotation, 'finding' | 'outline'> = {
  pins: [],
  nipple: null,
  secondOpinion: false,
  leaveOut: null,
  note: '',
};

/** Only a muscle that was found keeps its points, so that nothing downstream can draw one by mistake. */
function checkedOutline({ finding, outline }: Annotation): Outline {
  if (finding !== 'segmented') return { ...outline, y: [], x: [] };
  const { x, y } = outline;
  if (x.length !== y.length || y.some((row, i) => row < y[i - 1])) {
    throw new UserError('This outline is malformed: its rows must ascend, with one column for each.');
  }
  if (visibleEdge(outline).length === 0) {
    throw new UserError('This outline holds no muscle. Draw its edge, or mark “no muscle visible”.');
  }
  return outline;
}

/** Every label that is made here passes through this. `by` is whoever imported another reader's. */
export function addLabel(project: Project, reader: Reader, signing: Signing, by: Reader = reader): Label {
  const revision: Revision = {
    origin: null,
    ...signing,
    id: randomUUID(),
    readerId: reader.id,
    signedAt: new Date().toISOString(),
    outline: checkedOutline(signing),
  };
  project.addRevision(revision, by.id);
  return { ...revision, readerName: reader.name };
}
