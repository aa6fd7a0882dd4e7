import type { ReactNode } from 'react';
import styles from './controls.module.css';

interface FieldProps {
  label: string;
  hint?: string;
  /** One input, select or textarea. */
  children: ReactNode;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  return (
    <label className={styles.field}>
      {label}
      {children}
      {hint && <Hint>{hint}</Hint>}
    </label>
  );
}

export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <small className={styles.hint}>{children}</small>;
}
