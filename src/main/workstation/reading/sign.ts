import type { Project } from '#project/project.ts';
import type { Label, Method, Reading } from '#shared/contract/label.ts';
import { mayActAs, type Reader } from '#shared/contract/reader.ts';
import type { Handler } from '../handler.ts';
import { hiddenFrom, hiddenIn } from './blinding.ts';
import { addLabel, UNMARKED } from './new-revision.ts';

function signAs(
  project: Project,
  reader: Reader,
  imageId: string,
  reading: Omit<Reading, 'method'> & { method: Method },
): Label {
  const row = project.cases.get(imageId);
  const { reads, ruling } = project.labels.of(imageId);
  const others = reads.filter(({ readerId }) => readerId !== reader.id);
  const { others: othersAreHidden } = hiddenFrom(reader, row, project.settings.protocol);
  // Where one read is enough, signing over a label corrects it, unless that would overrule a senior reader.
  const overrulesNoSenior = (ruling ? [ruling] : reads).every(({ readerId }) =>
    mayActAs(reader, project.readers.get(readerId).role),
  );
  const corrects = row.readsNeeded === 1 && row.state === 'final' && overrulesNoSenior;
  const replaced = corrects
    ? [...reads, ...(ruling ? [ruling] : [])]
    : reads.filter((read) => !others.includes(read));
  project.drafts.save(imageId, reader.id, null);
  return addLabel(project, reader, {
    ...reading,
    imageId,
    kind: 'read',
    parents: [...new Set(replaced.map(({ id }) => id))],
    independent: othersAreHidden || others.length === 0,
  });
}

export const sign: Handler<'sign'> = (station, { imageId, reading }) => {
  const { project, reader } = station;
  const label = project.database.write(() => signAs(project, reader, imageId, reading));
  station.changed(imageId);
  return label;
};

export const signBatch: Handler<'signBatch'> = (station, { proposals, seconds }) => {
  const { project, reader } = station;
  const [signed, skipped]: string[][] = [[], []];

  const signProposal = (imageId: string, modelId: string): boolean => {
    const proposal = project.predictions.get(imageId);
    if (proposal?.modelId !== modelId || proposal.status !== 'segmented' || proposal.needsReview)
      return false;
    const { signers, drafters, reads, readsNeeded } = project.cases.get(imageId);
    const isUntouched = reads < readsNeeded && !signers.includes(reader.id) && !drafters.includes(reader.id);
    if (!isUntouched || hiddenIn(project, imageId, reader).model) return false;
    const { status: finding, chestWall, chestWallX, y, x, nipple } = proposal;
    const outline = { chestWall, chestWallX, y, x };
    const share = seconds / proposals.length;
    signAs(project, reader, imageId, {
      ...UNMARKED,
      finding,
      outline,
      nipple,
      method: 'batch',
      modelId,
      seconds: share,
    });
    return true;
  };

  project.database.write(() => {
    for (const { imageId, modelId } of proposals)
      (signProposal(imageId, modelId) ? signed : skipped).push(imageId);
  });
  for (const imageId of signed) station.changed(imageId);
  return { signed, skipped };
};
