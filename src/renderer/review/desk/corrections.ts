import { columnAt } from '#shared/boundary/curve.ts';
import { dragTo } from '#shared/boundary/edits/drag.ts';
import { drawFromNothing, redrawStretch } from '#shared/boundary/edits/freehand.ts';
import { blankOutline, withWallAt } from '#shared/boundary/edits/rows.ts';
import { bandAround } from '#shared/boundary/pins/band.ts';
import { addPin } from '#shared/boundary/pins/place.ts';
import { drawThroughPins, solvePins } from '#shared/boundary/pins/solve.ts';
import type { Case, Landmarks, Proposal } from '#shared/contract/case.ts';
import type { Draft, EditMethod } from '#shared/contract/label.ts';
import type { Outline } from '#shared/contract/outline.ts';
import type { Point } from '#shared/picture.ts';
import { flagsOf, hasMuscle, proposedDraft, wallOf } from './drafts.ts';

// Each correction takes a draft to the next one.

export interface Subject {
  shown: Case;
  /** Null until the chest wall has been found; nothing can be drawn before that. */
  landmarks: Landmarks | null;
}

export function sameColumns(a: number[], b: number[]): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}

/** The proposal, if the draft was made from it: one made under an earlier model has no use for its evidence. */
function sourceOf(draft: Draft, { shown: { prediction } }: Subject): Proposal | null {
  return prediction?.modelId === draft.modelId && sameColumns(prediction.y, draft.outline.y)
    ? prediction
    : null;
}

function settled(draft: Draft, subject: Subject): Draft {
  const { outline, unpinnedX, pins, method } = draft;
  const source = method === 'drawn' ? null : sourceOf(draft, subject);
  return {
    ...draft,
    finding: hasMuscle(outline) ? 'segmented' : 'no-muscle',
    band: source && bandAround({ ...source, chestWallX: outline.chestWallX }, outline.x, unpinnedX, pins),
  };
}

function blank(draft: Draft, { shown, landmarks }: Subject): Outline {
  return blankOutline(wallOf(draft, landmarks)!, shown.facts.height);
}

/** With no muscle to correct, pins draw one on a blank sheet. */
function readyForPins(draft: Draft, subject: Subject): Draft {
  if (hasMuscle({ ...draft.outline, x: draft.unpinnedX })) return draft;
  const outline = blank(draft, subject);
  return { ...draft, outline, unpinnedX: outline.x, method: 'drawn' };
}

function throughPins(draft: Draft, subject: Subject, pins: Point[]): Draft {
  const unpinned = { ...draft.outline, x: draft.unpinnedX };
  const source = sourceOf(draft, subject);
  const isModels = source !== null && sameColumns(source.x, unpinned.x);
  const outline =
    hasMuscle(unpinned) || pins.length === 0
      ? solvePins(unpinned, isModels ? source.evidence : null, pins)
      : drawThroughPins(unpinned, pins);
  const byHand = draft.method === 'dragged' || draft.method === 'drawn';
  const method = byHand ? draft.method : pins.length === 0 && isModels ? 'accepted' : 'pinned';
  return settled({ ...draft, outline, pins, method }, subject);
}

/** `moved` is the pin that this one takes the place of. */
export function withPin(draft: Draft, subject: Subject, click: Point, moved?: Point): Draft {
  const ready = readyForPins(draft, subject);
  const others = ready.pins.filter((pin) => pin !== moved);
  return throughPins(ready, subject, addPin(ready.outline, others, click));
}

export function withoutPin(draft: Draft, subject: Subject, removed: Point): Draft {
  const next = throughPins(
    draft,
    subject,
    draft.pins.filter((pin) => pin !== removed),
  );
  // Taking away the only pin of a drawing says nothing about the image.
  return hasMuscle(next.outline)
    ? next
    : { ...next, finding: subject.shown.prediction?.status === 'no-muscle' ? 'no-muscle' : 'segmented' };
}

/** What the hand made is the line that later pins start from. Pins that it moved off are dropped. */
function byHand(draft: Draft, subject: Subject, outline: Outline, method: EditMethod): Draft {
  const pins = draft.pins.filter((pin) => Math.abs(columnAt(outline, pin.y) - pin.x) < 0.5);
  return settled(
    { ...draft, outline, unpinnedX: outline.x, pins, method: draft.method === 'drawn' ? 'drawn' : method },
    subject,
  );
}

export function dragged(draft: Draft, subject: Subject, to: Point, reach: number): Draft {
  return byHand(draft, subject, dragTo(draft.outline, to, reach), 'dragged');
}

export function withStroke(draft: Draft, subject: Subject, stroke: Point[]): Draft {
  return draft.finding === 'segmented' && hasMuscle(draft.outline)
    ? byHand(draft, subject, redrawStretch(draft.outline, stroke), 'dragged')
    : byHand(draft, subject, drawFromNothing(blank(draft, subject), stroke), 'drawn');
}

/** For an image whose chest wall was found in the wrong place. On the other side, the outline starts afresh. */
export function withWall(draft: Draft, subject: Subject, chestWallX: number): Draft {
  const { width, height } = subject.shown.facts;
  const chestWall = chestWallX < width / 2 ? 'left' : 'right';
  const isSameSide = chestWall === wallOf(draft, subject.landmarks)?.chestWall;
  if (isSameSide && hasMuscle(draft.outline)) {
    const outline = withWallAt(draft.outline, chestWallX);
    if (hasMuscle(outline)) return byHand({ ...draft, pins: [] }, subject, outline, 'dragged');
  }
  const outline = blankOutline({ chestWall, chestWallX }, height);
  const nipple = isSameSide ? draft.nipple : null;
  return {
    ...draft,
    finding: 'segmented',
    outline,
    unpinnedX: outline.x,
    band: null,
    pins: [],
    nipple,
    method: 'drawn',
  };
}

/** Another outline in place of the draft's, under the reader's own flags, note and nipple. */
export function replacedBy(draft: Draft, other: Draft): Draft {
  return { ...other, ...flagsOf(draft), nipple: draft.nipple ?? other.nipple };
}

/** `x` is one of the model's alternatives. */
export function picked(draft: Draft, subject: Subject, x: number[]): Draft {
  const proposed = replacedBy(draft, proposedDraft(subject.shown.prediction, subject.landmarks));
  return settled(
    { ...proposed, outline: { ...proposed.outline, x }, unpinnedX: x, method: 'picked' },
    subject,
  );
}
