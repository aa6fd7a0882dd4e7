import { type ReactNode, useState } from 'react';
import { messageOf } from '#shared/user-error.ts';
import styles from './controls.module.css';

interface Action {
  run: () => void;
  isBusy: boolean;
  /** Why the last run failed. */
  problem: string | null;
}

/** For work whose failure belongs beside its controls, as in a form, rather than among the notices. */
export function useAction(work: () => Promise<unknown>): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false, problem: null });
  function run(): void {
    if (state.isBusy) return;
    setState({ isBusy: true, problem: null });
    work().then(
      () => setState({ isBusy: false, problem: null }),
      (error: unknown) => setState({ isBusy: false, problem: messageOf(error) }),
    );
  }
  return { ...state, run };
}

export function Problem({ children }: { children: string | null }): ReactNode {
  return (
    children && (
      <p role="alert" className={styles.problem}>
        {children}
      </p>
    )
  );
}
