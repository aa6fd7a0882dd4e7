import type { WorklistCounts, WorklistFilter, WorklistRow } from '#shared/contract/worklist.ts';
import { formatCount } from '#shared/counted.ts';
import type { Tone } from '../controls/badge.tsx';
import { REASONS } from '../review/words.ts';

export const FILTERS: Record<WorklistFilter, string> = {
  todo: 'To do',
  doubtful: 'Doubtful',
  confident: 'Confident',
  drafts: 'Drafts',
  'needs-reads': 'Needs reads',
  disputed: 'Disputed',
  flagged: 'Flagged',
  signed: 'Signed',
  'not-mlo': 'Not MLO',
  all: 'All',
};

export function filtersWithCounts(counts: WorklistCounts | null): Record<WorklistFilter, string> {
  if (!counts) return FILTERS;
  const labelled = Object.entries(FILTERS).map(([filter, label]) => [
    filter,
    `${label} · ${formatCount(counts[filter as WorklistFilter])}`,
  ]);
  return Object.fromEntries(labelled);
}

export interface Status {
  text: string;
  tone: Tone;
}

/** The one thing that a reader most needs to know of a case. */
export function statusOf(row: WorklistRow): Status {
  const reads = `${row.reads} of ${row.readsNeeded} reads`;
  if (row.state === 'disputed') return { text: 'Readers disagree', tone: 'danger' };
  if (row.hasDraft) return { text: 'Draft', tone: 'accent' };
  if (row.state === 'final') return { text: 'Signed', tone: 'signed' };
  if (row.signedByMe) return { text: `Signed, ${reads}`, tone: 'signed' };
  if (row.predictionError) return { text: 'No outline: draw it', tone: 'danger' };
  if (row.needsReview) {
    const reasons = row.reviewReasons.map((reason) => REASONS[reason]);
    return { text: reasons.join(' · ') || 'Doubtful', tone: 'doubt' };
  }
  if (row.finding === 'not-mlo') return { text: 'Not an MLO', tone: 'neutral' };
  if (row.state === 'partial') return { text: reads, tone: 'neutral' };
  return { text: row.finding ? 'Confident' : 'Unread', tone: 'neutral' };
}

/** "L MLO", with a question mark where the pixels alone gave the view. */
export function viewOf({ laterality, view }: WorklistRow): string {
  const name = view && view.name !== 'other' && `${view.name}${view.source === 'inferred' ? '?' : ''}`;
  return [laterality, name].filter(Boolean).join(' ');
}

export const anonymousTitle = (imageId: string): string => `Case ${imageId.slice(0, 6)}`;

export function titleOf(
  row: Pick<WorklistRow, 'id' | 'name' | 'patientName' | 'patientId'>,
  hideNames: boolean,
): { title: string; detail: string } {
  if (hideNames) return { title: anonymousTitle(row.id), detail: '' };
  const patient = row.patientName?.replaceAll('^', ' ').trim() || row.patientId;
  return { title: patient || row.name, detail: patient ? row.name : '' };
}
