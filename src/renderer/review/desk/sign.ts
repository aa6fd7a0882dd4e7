import { call } from '../../bridge.ts';
import { decisionOf, readsOf } from './adjudication.ts';
import { currentDesk, type Desk, isOnDesk, openDesk } from './desk.ts';
import { readingOf, saysTheSame, standingLabel } from './drafts.ts';
import { secondsSpent } from './stopwatch.ts';

/** Whether what is on screen is a signed label, unchanged. */
export function isSigned({ shown, draft, base, adjudicating }: Desk): boolean {
  return !adjudicating && standingLabel(shown) !== null && saysTheSame(draft, base);
}

let isSigning = false;

/** Resolves once the label is on disk: to true, unless the reader has left the case meanwhile or signed it twice. */
export async function sign(): Promise<boolean> {
  if (isSigning) return false;
  const desk = currentDesk();
  if (isSigned(desk)) return true;
  const { shown, draft } = desk;
  const reading = readingOf(draft, shown.prediction, secondsSpent());
  isSigning = true;
  try {
    const label = await (desk.adjudicating
      ? call('adjudicate', {
          imageId: shown.id,
          readIds: readsOf(shown).map((read) => read.id),
          decision: decisionOf(reading, draft, shown),
        })
      : call('sign', { imageId: shown.id, reading }));
    if (!isOnDesk(shown.id)) return false;
    openDesk({
      ...desk,
      shown: { ...shown, label, final: null, draft: null },
      base: draft,
      adjudicating: false,
    });
    return true;
  } finally {
    isSigning = false;
  }
}
