import { create } from 'zustand';
import type { Draft } from '#shared/contract/label.ts';
import type { Point } from '#shared/picture.ts';
import { attempt } from '../../app/notices.ts';
import { call } from '../../bridge.ts';
import { replacedBy, type Subject } from './corrections.ts';
import { isUndecided, proposedDraft, saysTheSame } from './drafts.ts';
import { secondsSpent, startStopwatch } from './stopwatch.ts';

/** A case as it opens. */
export interface Opening extends Subject {
  /** Whether this reader is here to settle other readers' disagreement. */
  adjudicating: boolean;
  /** What it shows with no draft. */
  base: Draft;
}

/** The open case, and the reader's work on it. */
export interface Desk extends Opening {
  /** What is on screen: `steps[step]`, except during a drag. */
  draft: Draft;
  steps: Draft[];
  step: number;
  /** Edits in a row with the same name, such as the letters of a note, are undone together. */
  lastEdit: string | null;
  /** The row that the arrow keys and Delete act on. */
  marker: number | null;
  /** A freehand stroke, while it is being drawn. */
  stroke: Point[];
}

export const useDesk = create<{ desk: Desk | null }>(() => ({ desk: null }));

/** For the actions of an open case. */
export function currentDesk(): Desk {
  return useDesk.getState().desk!;
}

/** For what finishes later: the reader may have gone on to another case. */
export function isOnDesk(imageId: string): boolean {
  return useDesk.getState().desk?.shown.id === imageId;
}

export function updateDesk(change: Partial<Desk>): void {
  useDesk.setState({ desk: { ...currentDesk(), ...change } });
}

/** The work on the last few cases, so that undo still serves after a look at another. */
const histories = new Map<string, Pick<Desk, 'steps' | 'step'>>();
const MOST_HISTORIES = 8;

export function clearDesk(): void {
  histories.clear();
  useDesk.setState({ desk: null });
}

/** A draft with no line yet, such as a note written while the model was at work, takes the model's once there is one. */
function filledIn(draft: Draft, { shown, landmarks }: Subject): Draft {
  const isBlank = isUndecided(draft) && draft.outline.y.length === 0;
  return isBlank ? replacedBy(draft, proposedDraft(shown.prediction, landmarks)) : draft;
}

export function openDesk(opening: Opening): void {
  const left = useDesk.getState().desk;
  if (left && left.steps.length > 1) histories.set(left.shown.id, { steps: left.steps, step: left.step });
  const earlier = histories.get(opening.shown.id);
  histories.delete(opening.shown.id);
  if (histories.size > MOST_HISTORIES) histories.delete(histories.keys().next().value!);

  const draft = opening.shown.draft ? filledIn(opening.shown.draft, opening) : opening.base;
  const { steps, step } =
    earlier && saysTheSame(earlier.steps[earlier.step], draft) ? earlier : { steps: [draft], step: 0 };
  startStopwatch((opening.shown.draft ?? draft).seconds);
  useDesk.setState({
    desk: {
      ...opening,
      draft,
      steps: steps.with(step, draft),
      step,
      lastEdit: null,
      marker: null,
      stroke: [],
    },
  });
}

/** Takes in news of the open case, such as its prediction. It never replaces what the reader has drawn. */
export function refreshDesk(opening: Opening): void {
  const { draft, base, steps, step } = currentDesk();
  const next = saysTheSame(draft, base) ? opening.base : filledIn(draft, opening);
  if (next === draft) return updateDesk(opening);
  updateDesk({ ...opening, draft: next, steps: steps.with(step, next) });
}

function save(): void {
  const { shown, draft, base } = currentDesk();
  const unsigned = saysTheSame(draft, base) ? null : { ...draft, seconds: secondsSpent() };
  void attempt(() => call('saveDraft', { imageId: shown.id, draft: unsigned }));
}

/** Makes what is on screen a step of the history, and saves it. */
export function commit(name: string | null = null): void {
  const { draft, steps, step, lastEdit } = currentDesk();
  if (draft === steps[step]) return;
  const kept = steps.slice(0, name !== null && name === lastEdit ? step : step + 1);
  updateDesk({ steps: [...kept, draft], step: kept.length, lastEdit: name });
  save();
}

export function edit(change: (draft: Draft, desk: Desk) => Draft, name?: string): void {
  const desk = currentDesk();
  updateDesk({ draft: change(desk.draft, desk) });
  commit(name);
}

/** Undoes or redoes. */
export function travel(by: -1 | 1): void {
  const { steps, step } = currentDesk();
  if (!steps[step + by]) return;
  updateDesk({ draft: steps[step + by], step: step + by, lastEdit: null });
  save();
}
