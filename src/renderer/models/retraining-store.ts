import { create } from 'zustand';
import type { Effort, RetrainingState } from '#shared/contract/models.ts';
import { verdictWords } from '#shared/verdict-words.ts';
import { showScreen } from '../app/navigation.ts';
import { notify } from '../app/notices.ts';
import { oneAtATime } from '../app/one-at-a-time.ts';
import { call, subscribe } from '../bridge.ts';

/** Signing, and another process's run, change the state with no event of their own. */
const POLL_MS = 5000;

/** Null until main has answered. */
export const useRetraining = create<RetrainingState | null>(() => null);

// It fails only as a project closes, or a disk goes, which the reader's own calls report.
export const refreshRetraining = oneAtATime(async () =>
  useRetraining.setState(await call('retrainingState').catch(() => null), true),
);

export function followRetraining(): () => void {
  void refreshRetraining();
  const timer = setInterval(() => void refreshRetraining(), POLL_MS);
  const subscriptions = [
    subscribe('modelsChanged', () => void refreshRetraining()),
    subscribe('retrainingProgress', (progress) => {
      if (useRetraining.getState()?.state === 'running') useRetraining.setState({ progress });
    }),
  ];
  return () => {
    clearInterval(timer);
    for (const unsubscribe of subscriptions) unsubscribe();
    useRetraining.setState(null, true);
  };
}

/** Resolves when the run ends, on whichever screen the reader is by then. */
export async function startRetraining(effort: Effort = {}): Promise<void> {
  const outcome = await call('retrain', effort);
  if (!outcome) return;
  const { model, promoted, skipped } = outcome;
  const fate = promoted ? 'now draws the proposals' : 'was not promoted';
  notify(`Version ${model.version} ${fate}. ${verdictWords(model.comparison!.verdict)}`, 'info', {
    label: 'Compare',
    run: () => showScreen('models'),
  });
  if (skipped.length > 0)
    notify(
      `Retraining could not read ${skipped.length} of the images. Choose Verify, under Project.`,
      'error',
    );
}
