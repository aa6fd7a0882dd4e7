import type { Annotation } from '#shared/contract/label.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Handler } from '../handler.ts';
import { hiddenIn } from '../reading/blinding.ts';

function drawn({ finding, outline }: Pick<Annotation, 'finding' | 'outline'>): Outline {
  return finding === 'segmented' ? outline : { ...outline, y: [], x: [] };
}

export const overlay: Handler<'overlay'> = ({ project, reader }, { imageId }) => {
  const draft = project.drafts.get(imageId, reader.id);
  if (draft) return { source: 'draft', outline: drawn(draft), band: null, modelId: draft.modelId };

  const { final, reads } = project.labels.of(imageId);
  const label = final ?? reads.find(({ readerId }) => readerId === reader.id);
  if (label) return { source: 'label', outline: label.outline, band: null, modelId: null };

  const proposal = hiddenIn(project, imageId, reader).model ? null : project.predictions.get(imageId);
  if (!proposal) return null;
  const { status: finding, chestWall, chestWallX, y, x, bandNear, bandFar, modelId } = proposal;
  const outline = drawn({ finding, outline: { chestWall, chestWallX, y, x } });
  return {
    source: 'prediction',
    outline,
    band: finding === 'segmented' ? { bandNear, bandFar } : null,
    modelId,
  };
};
