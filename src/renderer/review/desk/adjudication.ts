import { consensusOf } from '#shared/boundary/consensus-label.ts';
import type { CallArgs } from '#shared/contract/calls.ts';
import type { Case } from '#shared/contract/case.ts';
import type { Draft, Label } from '#shared/contract/label.ts';
import type { Opening } from './desk.ts';
import { draftOf, saysTheSame, standingLabel } from './drafts.ts';

type Decision = CallArgs<'adjudicate'>['decision'];

/** Every reader's current read that this one may see, oldest first, so that each keeps its number and colour. */
export function readsOf({ label, others }: Case): Label[] {
  return [...(label ? [label] : []), ...others].sort((a, b) => a.signedAt.localeCompare(b.signedAt));
}

/** Whether a read is drawn and listed beside the outline on screen, rather than being that outline. */
export function isComparison(read: Label, { shown, adjudicating }: Opening): boolean {
  const standing = standingLabel(shown);
  return adjudicating || !standing || !('id' in standing) || standing.id !== read.id;
}

export function consensusDraft(shown: Case): Draft {
  return draftOf(consensusOf(readsOf(shown)), shown.facts.height);
}

/** The choice that a draft stands for; null once it has been edited. */
export function choiceOf(draft: Draft, shown: Case): Exclude<Decision, { kind: 'edit' }> | null {
  if (saysTheSame(draft, consensusDraft(shown))) return { kind: 'consensus' };
  const chosen = readsOf(shown).find((read) => saysTheSame(draft, draftOf(read, shown.facts.height)));
  return chosen ? { kind: 'choose', revisionId: chosen.id } : null;
}
