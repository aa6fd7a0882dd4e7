import { viewOf } from '#project/cases.ts';
import type { Project } from '#project/project.ts';
import type { ImageRecord, Sibling } from '#shared/contract/case.ts';
import type { Reader } from '#shared/contract/reader.ts';
import type { Handler } from '../handler.ts';
import { hiddenFrom, hiddenIn } from './blinding.ts';

const lastImageKey = (reader: Reader): string => `lastImage ${reader.id}`;

export function lastImageOf(project: Project, reader: Reader): string | null {
  const imageId = project.settings.get<string>(lastImageKey(reader));
  return imageId && project.images.has(imageId) ? imageId : null;
}

function asSibling(project: Project, { id, name, facts }: ImageRecord): Sibling {
  const row = project.cases.get(id);
  return { id, name, facts, view: viewOf(facts, row), chestWall: row.chestWall };
}

export const readCase: Handler<'case'> = ({ project, reader, predictions }, { imageId }) => {
  const row = project.cases.get(imageId);
  const hidden = hiddenFrom(reader, row, project.settings.protocol);
  const { image, reads, final } = project.labels.of(imageId);
  return {
    ...image,
    view: viewOf(image.facts, row),
    state: row.state,
    readsNeeded: row.readsNeeded,
    hidden,
    prediction: hidden.model ? null : project.predictions.get(imageId),
    predictionError: predictions.failureOf(imageId),
    draft: project.drafts.get(imageId, reader.id),
    label: reads.find(({ readerId }) => readerId === reader.id) ?? null,
    others: hidden.others ? [] : reads.filter(({ readerId }) => readerId !== reader.id),
    final,
    siblings: project.images.siblingsOf(image).map((sibling) => asSibling(project, sibling)),
  };
};

export const focusCase: Handler<'focusCase'> = ({ project, reader, predictions }, { imageId }) => {
  predictions.hurry(imageId);
  project.settings.set(lastImageKey(reader), imageId);
};

export const history: Handler<'history'> = ({ project, reader }, { imageId }) => {
  const { others: othersAreHidden } = hiddenIn(project, imageId, reader);
  const revisions = project.labels.of(imageId).history.toReversed();
  return revisions.filter(({ readerId }) => !othersAreHidden || readerId === reader.id);
};
