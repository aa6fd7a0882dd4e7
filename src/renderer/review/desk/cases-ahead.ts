import type { Case } from '#shared/contract/case.ts';
import { call, subscribe } from '../../bridge.ts';

/** The next cases, so that one can open in the frame that asks for it. Any news of a case forgets it, even on its way. */
const ahead = new Map<string, { fetched?: Case }>();

subscribe('projectChanged', () => ahead.clear());
subscribe('caseChanged', ({ imageId }) => {
  for (const [id, { fetched }] of ahead) {
    const isSibling = fetched?.siblings.some((sibling) => sibling.id === imageId);
    if (imageId === null || imageId === id || isSibling) ahead.delete(id);
  }
});

/** Replaces the cases that are held. One that cannot be fetched is left out, and says why when it is opened. */
export async function fetchCasesAhead(imageIds: string[]): Promise<Case[]> {
  ahead.clear();
  const results = await Promise.allSettled(
    imageIds.map(async (imageId) => {
      const entry: { fetched?: Case } = {};
      ahead.set(imageId, entry);
      return (entry.fetched = await call('case', { imageId }));
    }),
  );
  return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

/** Once only: a case on the desk gains a draft, of which no news is sent. */
export function takeCaseAhead(imageId: string): Case | undefined {
  const fetched = ahead.get(imageId)?.fetched;
  ahead.delete(imageId);
  return fetched;
}
