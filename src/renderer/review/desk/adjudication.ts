import { consensus } from '#shared/boundary/consensus.ts';
import type { CallArgs } from '#shared/contract/calls.ts';
import type { Case } from '#shared/contract/case.ts';
import type { Draft, Label } from '#shared/contract/label.ts';
import { draftOf, hasMuscle, saysTheSame } from './drafts.ts';

type Decision = CallArgs<'adjudicate'>['decision'];

/** Every reader's current read that this one may see, oldest first, so that each keeps its number and colour. */
export function readsOf({ label, others }: Case): Label[] {
  return [...(label ? [label] : []), ...others].sort((a, b) => a.signedAt.localeCompare(b.signedAt));
}

export function consensusDraft(shown: Case): Draft {
  const reads = readsOf(shown);
  const outline = consensus(reads.map((read) => read.outline));
  const notMlo = 2 * reads.filter((read) => read.finding === 'not-mlo').length > reads.length;
  const finding = hasMuscle(outline) ? 'segmented' : notMlo ? 'not-mlo' : 'no-muscle';
  return draftOf({ finding, outline, nipple: reads.find((read) => read.nipple)?.nipple }, shown.facts.height);
}

/** The choice that a draft stands for; null once it has been edited. */
export function choiceOf(draft: Draft, shown: Case): Exclude<Decision, { kind: 'edit' }> | null {
  if (saysTheSame(draft, consensusDraft(shown))) return { kind: 'consensus' };
  const chosen = readsOf(shown).find((read) => saysTheSame(draft, draftOf(read, shown.facts.height)));
  return chosen ? { kind: 'choose', revisionId: chosen.id } : null;
}
