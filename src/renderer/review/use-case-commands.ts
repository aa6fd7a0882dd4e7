import type { Draft } from '#shared/contract/label.ts';
import { attempt, notify } from '../app/notices.ts';
import { call } from '../bridge.ts';
import { useCommands } from '../commands/use-commands.ts';
import { type Desk, edit } from './desk/desk.ts';
import { isUndecided, standingLabel } from './desk/drafts.ts';
import { isSigned, sign } from './desk/sign.ts';

export function signLabel(desk: Desk): string {
  if (desk.adjudicating) return 'Settle and go on';
  if (isSigned(desk)) return 'Signed: go on';
  return desk.draft.method === 'accepted' ? 'Accept and go on' : 'Sign and go on';
}

/** The model draws nothing on what it takes for another view, so it has to be asked again. */
async function markAsMlo({ shown, draft, base }: Desk): Promise<void> {
  if (shown.prediction?.status !== 'not-mlo') return edit(() => ({ ...draft, finding: 'segmented' }));
  // An untouched proposal follows the model's new answer by itself.
  if (draft !== base || standingLabel(shown)) edit(() => ({ ...draft, finding: 'segmented' }));
  await call('overrideView', { imageId: shown.id, isMlo: true });
  const run = (): void => void attempt(() => call('overrideView', { imageId: shown.id, isMlo: null }));
  notify('This image now counts as an MLO, for every reader, and the model is outlining it.', 'info', {
    label: 'Undo',
    run,
  });
}

export function useCaseCommands(desk: Desk, isReady: boolean, onNext: () => void): void {
  const { draft } = desk;
  const set = (change: Partial<Draft>): void => edit(() => ({ ...draft, ...change }));
  const commands = [
    {
      id: 'sign',
      label: 'Sign, and go to the next case',
      keys: ['Enter'],
      run: async () => {
        if (isUndecided(draft)) notify('Draw the edge first, or mark the image as showing no muscle.');
        else if (await sign()) onNext();
      },
    },
    {
      id: 'no-muscle',
      label: 'No muscle visible',
      keys: ['Shift+n'],
      run: () => set({ finding: draft.finding === 'no-muscle' ? 'segmented' : 'no-muscle' }),
    },
    {
      id: 'not-mlo',
      label: 'Not an MLO',
      keys: ['Shift+m'],
      run: () => (draft.finding === 'not-mlo' ? markAsMlo(desk) : set({ finding: 'not-mlo' })),
    },
    {
      id: 'second-opinion',
      label: 'Ask for a second opinion',
      keys: ['Shift+s'],
      enabled: !desk.adjudicating,
      run: () => set({ secondOpinion: !draft.secondOpinion }),
    },
    {
      id: 'leave-out',
      label: 'Leave out of training',
      keys: ['Shift+l'],
      run: () =>
        set({
          leaveOut: draft.leaveOut ? null : desk.shown.facts.marks.includes('implant') ? 'implant' : 'other',
        }),
    },
  ];
  // A key pressed before the picture is up does nothing: nobody signs an image that they have not seen.
  useCommands(
    'Case',
    commands.map((command) => ({ ...command, run: () => isReady && command.run() })),
  );
}
