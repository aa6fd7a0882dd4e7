import { viewOf } from '#project/cases.ts';
import type { ReviewReason } from '#shared/contract/prediction.ts';
import type { WorklistRow } from '#shared/contract/worklist.ts';
import type { Handler } from '../handler.ts';
import { hiddenFrom } from '../reading/blinding.ts';

export const worklist: Handler<'worklist'> = ({ project, reader, predictions }, query) => {
  const { protocol } = project.settings;
  const rowOf = (id: string): WorklistRow => {
    const { name, facts } = project.images.get(id);
    const { width, height, patientName, patientId, studyDate, laterality } = facts;
    const row = project.cases.get(id);
    const shown = hiddenFrom(reader, row, protocol).model ? null : row;
    return {
      id,
      name,
      width,
      height,
      patientName,
      patientId,
      studyDate,
      laterality,
      view: viewOf(facts, row),
      state: row.state,
      reads: row.reads,
      readsNeeded: row.readsNeeded,
      signedByMe: row.signers.includes(reader.id),
      hasDraft: row.drafters.includes(reader.id),
      finding: shown?.finding ?? null,
      doubt: shown?.doubt ?? null,
      needsReview: shown?.advice === 'doubtful',
      reviewReasons: JSON.parse(shown?.reviewReasons ?? '[]') as ReviewReason[],
      predictionError: predictions.failureOf(id),
    };
  };
  const { ids, total } = project.worklist.page(reader.id, query);
  return { rows: ids.map(rowOf), total };
};

export const worklistCounts: Handler<'worklistCounts'> = ({ project, reader }) =>
  project.worklist.counts(reader.id);
