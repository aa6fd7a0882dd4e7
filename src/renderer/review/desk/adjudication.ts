import { consensusOf } from '#shared/boundary/consensus-label.ts';
import type { CallArgs } from '#shared/contract/calls.ts';
import type { Case } from '#shared/contract/case.ts';
import type { Draft, Label, Reading } from '#shared/contract/label.ts';
import type { Opening } from './desk.ts';
import { draftOf, flagsOf, saysTheSame, standingLabel } from './drafts.ts';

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

/** A read's outline and nipple, or the consensus's, under the adjudicator's own marks and note. */
export function taking(draft: Draft, taken: Draft): Draft {
  return { ...taken, ...flagsOf(draft) };
}

/** The choice that a draft's outline stands for; null once that has been edited. */
export function choiceOf(draft: Draft, shown: Case): Exclude<Decision, { kind: 'edit' }> | null {
  const is = (other: Draft): boolean => saysTheSame(draft, taking(draft, other));
  if (is(consensusDraft(shown))) return { kind: 'consensus' };
  const chosen = readsOf(shown).find((read) => is(draftOf(read, shown.facts.height)));
  return chosen ? { kind: 'choose', revisionId: chosen.id } : null;
}

/** A plain choice carries no marks or note of its own, so one that has them is signed as an edit. */
export function decisionOf(reading: Reading, draft: Draft, shown: Case): Decision {
  const consensus = consensusDraft(shown);
  const isUnmarked = saysTheSame(consensus, taking(draft, consensus));
  return (isUnmarked && choiceOf(draft, shown)) || { kind: 'edit', reading };
}
