import { consensusOf } from '#shared/boundary/consensus-label.ts';
import type { CheckedArgs } from '#shared/contract/calls.ts';
import { annotationSchema, type Label } from '#shared/contract/label.ts';
import { UserError } from '#shared/user-error.ts';
import type { Handler } from '../handler.ts';
import { needsReads } from '../reading/blinding.ts';
import { addLabel, type Signing, UNMARKED } from '../reading/new-revision.ts';

type Verdict = Omit<Signing, 'imageId' | 'kind' | 'parents' | 'independent'>;

function verdictOf(decision: CheckedArgs<'adjudicate'>['decision'], reads: Label[]): Verdict {
  if (decision.kind === 'edit') return decision.reading;
  const { finding, outline, nipple, leaveOut } = consensusOf(reads);
  if (decision.kind === 'consensus') {
    return {
      ...UNMARKED,
      finding,
      outline,
      nipple,
      leaveOut,
      method: 'consensus',
      modelId: null,
      seconds: null,
    };
  }
  const chosen = reads.find(({ id }) => id === decision.revisionId);
  if (!chosen) throw new UserError('That outline is not one of this image’s reads.');
  const { modelId, origin } = chosen;
  // Preferring one reader's line does not dismiss another's warning of an implant.
  return { ...annotationSchema.parse(chosen), leaveOut, method: 'chosen', modelId, origin, seconds: null };
}

export const adjudicate: Handler<'adjudicate'> = (station, { imageId, readIds, decision }) => {
  const { project } = station;
  const reader = station.readerAs('radiologist', 'adjudicate');
  const label = project.database.write(() => {
    if (needsReads(project.cases.get(imageId)))
      throw new UserError('This image still needs an independent read.');
    const { reads, ruling } = project.labels.of(imageId);
    if (!reads.every(({ id }) => readIds.includes(id))) {
      throw new UserError('A reader has signed this image since you opened it. Look at it again.');
    }
    project.drafts.save(imageId, reader.id, null);
    return addLabel(project, reader, {
      ...verdictOf(decision, reads),
      secondOpinion: false,
      imageId,
      kind: 'adjudication',
      parents: [...new Set([...reads, ...(ruling ? [ruling] : [])].map(({ id }) => id))],
      independent: false,
    });
  });
  station.changed(imageId);
  return label;
};
