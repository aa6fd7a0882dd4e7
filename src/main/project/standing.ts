import { compareOutlines } from '#shared/boundary/agreement.ts';
import { consensusOf } from '#shared/boundary/consensus-label.ts';
import type { ImageFacts } from '#shared/contract/image.ts';
import type { FinalLabel, Label, Revision } from '#shared/contract/label.ts';

// An image's standing follows from the set of its revisions alone, so merges in any order agree on it.

export interface Standing<R extends Revision> {
  /** Each reader's current read. */
  reads: R[];
  /** The adjudication, or the correction, that has every other current read as a parent. */
  ruling: R | null;
}

/** Parents first, whatever the clocks said; otherwise by time. */
export function oldestFirst<R extends Revision>(revisions: R[]): R[] {
  const byId = new Map(revisions.map((revision) => [revision.id, revision]));
  const byTime = revisions.toSorted((a, b) => (a.signedAt + a.id < b.signedAt + b.id ? -1 : 1));
  const ordered: R[] = [];
  const place = (id: string): void => {
    const revision = byId.get(id);
    if (!revision) return;
    byId.delete(id);
    revision.parents.forEach(place);
    ordered.push(revision);
  };
  byTime.forEach(({ id }) => place(id));
  return ordered;
}

/** `revisions` are oldest first. */
export function standingOf<R extends Revision>(revisions: R[]): Standing<R> {
  const allReads = revisions.filter(({ kind }) => kind === 'read');
  const reads = [...new Map(allReads.map((read) => [read.readerId, read])).values()];
  const settlesAll = (revision: R): boolean =>
    (revision.kind === 'adjudication' || (reads.length > 1 && reads.includes(revision))) &&
    reads.every((read) => read === revision || revision.parents.includes(read.id));
  return { reads, ruling: revisions.findLast(settlesAll) ?? null };
}

export function pairsOf<T>(items: T[]): [T, T][] {
  return items.flatMap((first, i) => items.slice(i + 1).map((second): [T, T] => [first, second]));
}

/** Of the pairs that agree least. Different findings are a Dice of -1, below any threshold. */
export function worstAgreement(reads: Revision[], facts: ImageFacts): { leastDice: number; mostMm: number } {
  let [leastDice, mostMm] = [1, 0];
  for (const [a, b] of pairsOf(reads)) {
    if (a.finding !== b.finding) return { leastDice: -1, mostMm };
    if (a.finding !== 'segmented') continue;
    const { dice, error, unit } = compareOutlines(a.outline, b.outline, {
      size: facts,
      spacing: facts.spacing,
    });
    leastDice = Math.min(leastDice, dice);
    if (unit === 'mm') mostMm = Math.max(mostMm, error);
  }
  return { leastDice, mostMm };
}

/** For an image whose state is `final`. */
export function finalLabelOf({ reads, ruling }: Standing<Label>): FinalLabel {
  if (!ruling && reads.length > 1) return consensusOf(reads);
  const label = ruling ?? reads[0];
  const { kind, finding, outline, nipple, leaveOut } = label;
  return { basis: kind, from: [label], finding, outline, nipple, leaveOut };
}
