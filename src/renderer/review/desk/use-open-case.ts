import { useLayoutEffect, useState } from 'react';
import type { Case, Landmarks } from '#shared/contract/case.ts';
import { mayActAs, type Reader } from '#shared/contract/reader.ts';
import { messageOf } from '#shared/user-error.ts';
import { attempt } from '../../app/notices.ts';
import { oneAtATime } from '../../app/one-at-a-time.ts';
import { useProject } from '../../app/session.ts';
import { call, subscribe } from '../../bridge.ts';
import { consensusDraft } from './adjudication.ts';
import { takeCaseAhead } from './cases-ahead.ts';
import { clearDesk, type Opening, openDesk, refreshDesk } from './desk.ts';
import { baseDraft } from './drafts.ts';

function openingOf(shown: Case, found: Landmarks | null, reader: Pick<Reader, 'role'>): Opening {
  const landmarks = shown.prediction ?? found;
  const adjudicating = shown.state === 'disputed' && !shown.hidden.others && mayActAs(reader, 'radiologist');
  return {
    shown,
    landmarks,
    adjudicating,
    base: adjudicating ? consensusDraft(shown) : baseDraft(shown, landmarks),
  };
}

/** Keeps a case on the desk, and up to date. Returns why it could not be opened, if so. */
export function useOpenCase(imageId: string): string | null {
  const { reader, protocol } = useProject();
  const { id: readerId, role } = reader;
  const [failure, setFailure] = useState<{ imageId: string; cause: string }>();

  // Not even for a frame may one reader see what was fetched for another.
  useLayoutEffect(() => clearDesk, [readerId]);

  useLayoutEffect(() => {
    let [isOpen, isLeft] = [false, false];
    let found: Landmarks | null = null;
    let finding: Promise<unknown> | undefined;

    const show = (shown: Case): void => {
      (isOpen ? refreshDesk : openDesk)(openingOf(shown, found, { role }));
      if (!isOpen) void attempt(() => call('focusCase', { imageId }));
      isOpen = true;
      setFailure(undefined);
      if (!shown.prediction) finding ??= attempt(findLandmarks);
    };
    const load = oneAtATime(async () => {
      try {
        const shown = await call('case', { imageId });
        if (!isLeft) show(shown);
      } catch (error) {
        if (!isLeft) setFailure({ imageId, cause: messageOf(error) });
      }
    });
    const findLandmarks = async (): Promise<void> => {
      found = await call('landmarks', { imageId });
      if (!isLeft) await load();
    };

    const fetched = takeCaseAhead(imageId);
    if (fetched) show(fetched);
    else void load();
    const unsubscribe = subscribe('caseChanged', (changed) => {
      if (changed.imageId === imageId || changed.imageId === null) void load();
    });
    return () => {
      isLeft = true;
      unsubscribe();
    };
  }, [imageId, readerId, role, protocol.blind, protocol.hideModel]);

  return failure?.imageId === imageId ? failure.cause : null;
}
