import { useEffect, useState } from 'react';
import type { Overlay } from '#shared/contract/case.ts';
import { oneAtATime } from '../app/one-at-a-time.ts';
import { call, subscribe } from '../bridge.ts';

/** A row that scrolls past sooner than this asks main for nothing. */
export const LINGER_MS = 50;

/** What to draw on a thumbnail; undefined until main has said. A change of `revision` makes it ask again. */
export function useOverlay(imageId: string, revision: unknown): Overlay | null | undefined {
  const [overlay, setOverlay] = useState<Overlay | null>();
  useEffect(() => {
    let wanted = true;
    const refresh = oneAtATime(async () => {
      // It fails for an image that was just purged, whose row is about to go.
      const answer = wanted ? await call('overlay', { imageId }).catch(() => null) : null;
      if (wanted) setOverlay(answer);
    });
    const timer = setTimeout(refresh, LINGER_MS);
    const unsubscribe = subscribe('caseChanged', (changed) => {
      if ((changed.imageId ?? imageId) === imageId) void refresh();
    });
    return () => {
      wanted = false;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [imageId, revision]);
  return overlay;
}
