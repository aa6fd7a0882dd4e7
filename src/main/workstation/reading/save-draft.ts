import type { Handler } from '../handler.ts';

export const saveDraft: Handler<'saveDraft'> = ({ project, reader, events }, { imageId, draft }) => {
  project.drafts.save(imageId, reader.id, draft);
  events.emitPaced('worklistChanged', undefined);
};
