import { visibleEdge } from '#shared/boundary/edge.ts';
import type { Wall } from '#shared/boundary/edits/depth.ts';
import { continuedDown } from '#shared/boundary/edits/rows.ts';
import type { Case, Landmarks, Proposal } from '#shared/contract/case.ts';
import {
  type Annotation,
  type Draft,
  editMethodSchema,
  type FinalLabel,
  type Label,
  type Reading,
} from '#shared/contract/label.ts';
import type { Outline } from '#shared/contract/outline.ts';

type Flags = Pick<Annotation, 'secondOpinion' | 'leaveOut' | 'note'>;

export function flagsOf({ secondOpinion, leaveOut, note }: Flags): Flags {
  return { secondOpinion, leaveOut, note };
}

export function hasMuscle(outline: Outline): boolean {
  return visibleEdge(outline).length > 0;
}

/** An outline's own chest wall outranks the one that was found in the pixels. */
export function wallOf({ outline }: Draft, found: Wall | null): Wall | null {
  return outline.y.length > 0 ? outline : found;
}

/** Neither drawn nor marked as having nothing to draw, so there is nothing to sign yet. */
export function isUndecided({ finding, outline }: Draft): boolean {
  return finding === 'segmented' && !hasMuscle(outline);
}

function emptyDraft(landmarks: Landmarks | null): Draft {
  const { chestWall = 'left', chestWallX = 0, nipple = null } = landmarks ?? {};
  return {
    finding: 'segmented',
    outline: { chestWall, chestWallX, y: [], x: [] },
    unpinnedX: [],
    band: null,
    pins: [],
    nipple,
    secondOpinion: false,
    leaveOut: null,
    note: '',
    method: 'drawn',
    modelId: null,
    seconds: 0,
  };
}

/** The model's own line; with no proposal, nothing. */
export function proposedDraft(proposal: Proposal | null, landmarks: Landmarks | null): Draft {
  if (!proposal) return emptyDraft(landmarks);
  const { status, chestWall, chestWallX, y, x, bandNear, bandFar, modelId } = proposal;
  return {
    ...emptyDraft(proposal),
    finding: status,
    outline: { chestWall, chestWallX, y, x },
    unpinnedX: x,
    band: { bandNear, bandFar },
    method: 'accepted',
    modelId,
  };
}

/** A signed label, opened for correction. It has no band: a reader has vouched for it. */
export function draftOf(label: Pick<Label, 'finding' | 'outline'> & Partial<Label>, height: number): Draft {
  const { finding, nipple = null, pins = [], modelId = null } = label;
  const empty = emptyDraft(null);
  const outline = hasMuscle(label.outline) ? continuedDown(label.outline, height) : label.outline;
  const method =
    label.method === 'batch' ? 'accepted' : (editMethodSchema.safeParse(label.method).data ?? 'drawn');
  const flags = flagsOf({ ...empty, ...label });
  return { ...empty, ...flags, finding, outline, unpinnedX: outline.x, pins, nipple, method, modelId };
}

/** The label that a case opens on: its ground truth once it has one, and until then this reader's own. */
export function standingLabel({ label, final }: Case): Label | FinalLabel | null {
  return final && final.basis !== 'consensus' ? final.from[0] : (label ?? final);
}

/** What a case shows when it has no draft. */
export function baseDraft(shown: Case, landmarks: Landmarks | null): Draft {
  const label = standingLabel(shown);
  return label ? draftOf(label, shown.facts.height) : proposedDraft(shown.prediction, landmarks);
}

/** A draft keeps a hidden outline, so that a finding can be taken back; a label does not. */
function annotationOf(draft: Draft): Annotation {
  const { finding, outline, pins, nipple } = draft;
  const drawn =
    finding === 'segmented' ? { outline, pins } : { outline: { ...outline, y: [], x: [] }, pins: [] };
  return { finding, ...drawn, nipple, ...flagsOf(draft) };
}

export function saysTheSame(a: Draft, b: Draft): boolean {
  return a === b || JSON.stringify(annotationOf(a)) === JSON.stringify(annotationOf(b));
}

export function readingOf(draft: Draft, proposal: Proposal | null, seconds: number): Reading {
  // Overruling the model's finding is no acceptance, although its line was never touched.
  const overruled = draft.finding !== 'segmented' && draft.finding !== proposal?.status;
  return {
    ...annotationOf(draft),
    method: overruled ? 'drawn' : draft.method,
    modelId: draft.modelId,
    seconds,
  };
}
