import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button } from './button.tsx';
import styles from './dialog.module.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  /** Runs on Enter in a field, and on an action of type `submit`. */
  onSubmit?: () => void;
  actions?: ReactNode;
  width?: number;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, onClose, onSubmit, actions, width = 480, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => ref.current?.showModal(), []);

  return (
    <dialog ref={ref} className={styles.dialog} style={{ width }} aria-labelledby={titleId} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        <div className={styles.body}>{children}</div>
        {actions && <footer>{actions}</footer>}
        <Button className={styles.close} variant="quiet" icon={X} aria-label="Close" onClick={onClose} />
      </form>
    </dialog>
  );
}
