import { type ReactNode, useEffect } from 'react';
import { counted } from '#shared/counted.ts';
import { showScreen } from '../app/navigation.ts';
import { useIsLead } from '../readers/roles.ts';
import styles from './models.module.css';
import { followRetraining, useRetraining } from './retraining-store.ts';
import { progressWords } from './words.ts';

/** For the status bar, so that a run and the suggestion of one show on every screen without being in the way. */
export function RetrainingStatus(): ReactNode {
  useEffect(() => followRetraining(), []);
  const now = useRetraining();
  const isLead = useIsLead();
  const link = (content: ReactNode): ReactNode => (
    <button type="button" className={styles.status} onClick={() => showScreen('models')}>
      {content}
    </button>
  );

  if (now?.state === 'running') {
    return link(
      <>
        Retraining · {progressWords(now.progress)}
        <progress aria-label="Retraining" value={now.progress.done} />
      </>,
    );
  }
  if (!isLead) return null;
  if (now?.state === 'interrupted') return link('Retraining was interrupted: resume?');
  return (
    now?.state === 'idle' &&
    now.suggested &&
    link(`${counted(now.newCorrections, 'new correction')}: retrain?`)
  );
}
