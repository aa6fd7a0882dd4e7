import type { ReactNode } from 'react';
import type { PacsState } from '#shared/contract/pacs.ts';
import { formatCount } from '#shared/counted.ts';
import { showScreen } from '../app/navigation.ts';
import { useAnswer } from '../app/use-answer.ts';
import styles from './exchange.module.css';

function troubleOf({ settings, paused, listening, watching, queue, activity }: PacsState): string | null {
  if (paused) return 'paused';
  if (queue.unsent.some(({ error }) => error)) return `${formatCount(queue.waiting + queue.failed)} not sent`;
  // Neither is on for a moment after the project opens.
  if (!activity.some(({ isProblem }) => isProblem)) return null;
  if (settings.listener && !listening) return 'not listening';
  return settings.watchedFolder && !watching ? 'folder not watched' : null;
}

/** For the status bar, so that unattended work does not fail unseen. */
export function PacsStatus(): ReactNode {
  const state = useAnswer('pacsState', undefined, 'pacsChanged');
  const trouble = state && troubleOf(state);
  const text = trouble ?? (state?.listening && 'listening');
  return (
    text && (
      <button
        type="button"
        className={trouble ? styles.problem : undefined}
        onClick={() => showScreen('pacs')}
      >
        PACS: {text}
      </button>
    )
  );
}
