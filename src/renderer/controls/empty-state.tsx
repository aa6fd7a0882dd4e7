import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './controls.module.css';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <Icon />
      <h2>{title}</h2>
      <p>{children}</p>
      {actions && <div>{actions}</div>}
    </div>
  );
}
