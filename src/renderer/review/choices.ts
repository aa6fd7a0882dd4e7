import type { Draft } from '#shared/contract/label.ts';
import { consensusDraft, readsOf, taking } from './desk/adjudication.ts';
import { picked, replacedBy } from './desk/corrections.ts';
import type { Opening } from './desk/desk.ts';
import { draftOf, proposedDraft } from './desk/drafts.ts';

/** An outline that a number key takes. */
export interface Choice {
  label: string;
  apply: (draft: Draft) => Draft;
}

/** From 0: the model's line and then its alternatives, or in an adjudication the consensus and then each read. */
export function choicesOf(opening: Opening): Choice[] {
  const { shown, landmarks, adjudicating } = opening;
  if (adjudicating) {
    return [
      { label: 'Take the consensus', apply: (draft) => taking(draft, consensusDraft(shown)) },
      ...readsOf(shown).map((read) => ({
        label: `Take the read of ${read.readerName}`.slice(0, 100),
        apply: (draft: Draft) => taking(draft, draftOf(read, shown.facts.height)),
      })),
    ];
  }
  const { prediction } = shown;
  return [
    {
      label: prediction ? 'Take the model’s line' : 'Clear the outline',
      apply: (draft) => replacedBy(draft, proposedDraft(prediction, landmarks)),
    },
    ...(prediction?.alternatives ?? []).map((x, index) => ({
      label: `Take alternative ${index + 1}`,
      apply: (draft: Draft) => picked(draft, opening, x),
    })),
  ];
}
